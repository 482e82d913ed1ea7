// The two products of a pass. Highway compiles this file once for each instruction set.
#if defined(CASCORE_SIMD_PRODUCTS) == defined(HWY_TARGET_TOGGLE)
#ifdef CASCORE_SIMD_PRODUCTS
#undef CASCORE_SIMD_PRODUCTS
#else
#define CASCORE_SIMD_PRODUCTS
#endif

#include <hwy/highway.h>

#include <array>
#include <type_traits>

#include "sw/learn/columns.h"

HWY_BEFORE_NAMESPACE();
namespace cascore::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <typename Tag, typename Stored>
HWY_INLINE hn::Vec<Tag> load_as(Tag tag, const Stored* words) {
  if constexpr (std::is_same_v<hn::TFromD<Tag>, Stored>) {
    return hn::Load(tag, words);
  } else {
    return hn::PromoteTo(tag, hn::Load(hn::Rebind<Stored, Tag>(), words));
  }
}

template <typename Tag>
HWY_INLINE double total(Tag tag, hn::Vec<Tag> lanes) {
  return hn::GetLane(hn::SumOfLanes(tag, lanes));
}

/// Both products keep a tile of sums in registers, of at most this many neurons.
inline constexpr int kTileNeurons = 4;

template <typename Scalar, typename Stored>
struct Products {
  using Tag = hn::ScalableTag<Scalar>;
  using Vector = hn::Vec<Tag>;
  static constexpr int kLanes = hn::MaxLanes(Tag());

  template <int Neurons, int Vectors>
  static HWY_NOINLINE void weigh_tiles(const Stored* units, Links<const Scalar> weights, int rows,
                                       Scalar* sums) {
    static_assert(kBlockRows % (Vectors * kLanes) == 0);
    for (int row = 0; row < rows; row += Vectors * kLanes) {
      std::array<Vector, Neurons * Vectors> tile;
      for (Vector& sum : tile) sum = hn::Zero(Tag());
      for (int unit = 0; unit < weights.units; ++unit) {
        std::array<Vector, Vectors> values;
        for (int v = 0; v < Vectors; ++v) {
          values[v] = load_as(Tag(), column(units, unit) + row + v * kLanes);
        }
        for (int n = 0; n < Neurons; ++n) {
          const Vector weight = hn::Set(Tag(), weights(unit, n));
          for (int v = 0; v < Vectors; ++v) {
            tile[n * Vectors + v] = hn::MulAdd(weight, values[v], tile[n * Vectors + v]);
          }
        }
      }
      for (int i = 0; i < Neurons * Vectors; ++i) {
        hn::Store(tile[i], Tag(), column(sums, i / Vectors) + row + i % Vectors * kLanes);
      }
    }
  }

  template <int Neurons, int Units>
  static HWY_INLINE void add_tile(const Stored* units, const Scalar* factors, int rows,
                                  Links<double> sums, int first_unit) {
    std::array<Vector, Neurons * Units> tile;
    for (Vector& sum : tile) sum = hn::Zero(Tag());
    for (int row = 0; row < rows; row += kLanes) {
      std::array<Vector, Units> values;
      for (int u = 0; u < Units; ++u)
        values[u] = load_as(Tag(), column(units, first_unit + u) + row);
      for (int n = 0; n < Neurons; ++n) {
        const Vector factor = hn::Load(Tag(), column(factors, n) + row);
        for (int u = 0; u < Units; ++u) {
          tile[n * Units + u] = hn::MulAdd(factor, values[u], tile[n * Units + u]);
        }
      }
    }
    for (int i = 0; i < Neurons * Units; ++i) {
      sums(first_unit + i % Units, i / Units) += total(Tag(), tile[i]);
    }
  }

  template <int Neurons, int Units>
  static HWY_NOINLINE void add_tiles(const Stored* units, const Scalar* factors, int rows,
                                     Links<double> sums) {
    int unit = 0;
    for (; unit + Units <= sums.units; unit += Units) {
      add_tile<Neurons, Units>(units, factors, rows, sums, unit);
    }
    for (; unit + 2 <= sums.units; unit += 2)
      add_tile<Neurons, 2>(units, factors, rows, sums, unit);
    if (unit < sums.units) add_tile<Neurons, 1>(units, factors, rows, sums, unit);
  }

  /// Calls a tile function for the neurons, in groups of even size: a small one waits on its sums.
  template <typename Link, typename Input, typename Tiles>
  static HWY_INLINE void in_tiles(const Tiles& tiles, Links<Link> links, Input each) {
    for (int first = 0, left = (links.neurons + kTileNeurons - 1) / kTileNeurons; left > 0;
         --left) {
      const int size = (links.neurons - first) / left;
      Links<Link> part = links;
      part.data = &links(0, first);
      each(tiles[size - 1], part, first);
      first += size;
    }
  }

  static void weigh(const Stored* units, Links<const Scalar> weights, int rows, Scalar* sums) {
    static constexpr std::array kTiles{&weigh_tiles<1, 5>, &weigh_tiles<2, 5>, &weigh_tiles<3, 3>,
                                       &weigh_tiles<4, 3>};
    in_tiles(kTiles, weights, [&](auto tile, auto part, int first) {
      tile(units, part, rows, column(sums, first));
    });
  }

  static void add_products(const Stored* units, const Scalar* factors, int rows,
                           Links<double> sums) {
    static constexpr std::array kTiles{&add_tiles<1, 6>, &add_tiles<2, 4>, &add_tiles<3, 3>,
                                       &add_tiles<4, 3>};
    in_tiles(kTiles, sums, [&](auto tile, auto part, int first) {
      tile(units, column(factors, first), rows, part);
    });
  }
};

}  // namespace cascore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
