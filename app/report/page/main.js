const report = JSON.parse(document.getElementById("report").textContent);
const pages = {run: runPage, stream: streamPage, experiment: experimentPage, sweep: sweepPage};
document.title = `${report.title} · cascore`;
fill(document.querySelector("main"), {}, pages[report.kind](report));
for (const draw of waitingCharts) draw();
