/// A UART (8N1) that swaps frames with the host: each byte that arrives is answered by one byte,
/// half a bit later, so neither side can overrun the other.
///
/// A byte carries seven bits of the frame, lowest first. Its top bit is set in the last byte of a
/// frame, and is echoed. A frame that was cut short is simply pushed out by the next.
module cascore_serial_frame #(
  /// Clock cycles for one bit: 4 or more.
  parameter int Divisor = 24,
  /// A multiple of seven.
  parameter int Bits = 42
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            rx_i,
  output logic            tx_o,

  /// A frame has arrived. It holds still until it is replaced, or for three bit times.
  output logic            arrived_o,
  output logic [Bits-1:0] frame_o,
  /// Replaces the frame by its reply, which leaves while the next frame arrives.
  input  logic            reply_i,
  input  logic [Bits-1:0] reply_frame_i
);
  localparam int TimerBits = $clog2(Divisor);
  localparam logic [3:0] StartBit = 4'd0;
  localparam logic [3:0] MarkBit = 4'd8;
  localparam logic [3:0] StopBit = 4'd9;

  logic [1:0]           rx_q;
  logic [TimerBits-1:0] timer_q;
  logic [3:0]           bit_q;
  logic                 rx, receiving_q, sample, payload;

  assign rx = rx_q[1];
  assign sample = receiving_q && timer_q == 0;
  assign payload = bit_q != StartBit && bit_q < MarkBit;

  always_ff @(posedge clk_i) begin
    rx_q <= {rx_q[0], rx_i};
    arrived_o <= sample && bit_q == MarkBit && rx;

    if (!receiving_q) begin
      receiving_q <= !rx;
      timer_q <= TimerBits'(Divisor / 2 - 1);
      bit_q <= StartBit;
    end else if (sample) begin
      // A start bit that is gone by its middle was a glitch.
      receiving_q <= bit_q == StartBit ? !rx : bit_q != StopBit;
      timer_q <= TimerBits'(Divisor - 1);
      bit_q <= bit_q + 1'b1;
      tx_o <= payload ? frame_o[0] : rx;
    end else begin
      timer_q <= timer_q - 1'b1;
    end

    if (reply_i) frame_o <= reply_frame_i;
    else if (sample && payload) frame_o <= {rx, frame_o[Bits-1:1]};

    if (!rst_ni) {rx_q, tx_o, receiving_q, arrived_o} <= 5'b11100;
  end
endmodule
