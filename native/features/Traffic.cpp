#include "native/features/Traffic.h"

#include "native/features/Operations.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/Module.h"

#include <cmath>
#include <set>

using namespace llvm;

namespace milestone::features {
namespace {

constexpr double LineBytes = 64;
/// From here on a stride is taken for a row's.
constexpr double RowBytes = 256;
/// Streams are compared in pairs.
constexpr size_t MostStreams = 48;

enum Kind : uint8_t { Invariant, Unit, Short, Far, Irregular, Kinds };

Kind kindOf(const Access &A, unsigned Level) {
  double Stride = A.Stride[Level];
  if (Stride <= 0)
    return Stride < 0 ? Irregular : Invariant;
  if (Stride <= A.ElementBytes)
    return Unit;
  return Stride < RowBytes ? Short : Far;
}

bool moveTogether(const Trend &A, const Trend &B) {
  return A.Base == B.Base && A.Slope == B.Slope && A.Erratic == B.Erratic;
}

} // namespace

Traffic::Traffic(Subject &S, const Loop &L, ArrayRef<const Instruction *> Body) : S(S) {
  for (const Loop *Round = &L; Round && Nest.size() < Levels; Round = Round->getParentLoop())
    Nest.push_back(Round);
  const DataLayout &Layout = S.F.getParent()->getDataLayout();
  double Iterations = S.Expected.count(*L.getHeader());
  for (const Instruction *I : Body) {
    const Value *Address = addressOf(*I);
    if (Address || isa<PHINode>(I))
      Lanes = std::max(Lanes, lanesOf(*I));
    if (!Address)
      continue;
    double Share = Iterations > 0 ? S.Expected.count(*I->getParent()) / Iterations : 1;
    auto Bytes = static_cast<double>(
        Layout.getTypeStoreSize(dataType(*I)->getScalarType()).getKnownMinValue());
    Accesses.push_back({I, S.Values.of(Address, *I), operationOf(*I) == Operation::Store,
                        Share * lanesOf(*I), Bytes});
  }
  findStreams();
  findElements();
  for (Access &A : Accesses)
    findStrides(A);
}

void Traffic::findStreams() {
  for (const Access &A : Accesses) {
    double Step = std::abs(A.Address.Slope[Trend::slotOf(*Nest[0])]);
    auto Found = find_if(Streams, [&](const Stream &Known) {
      return moveTogether(Known.First->Address, A.Address) &&
             std::abs(Known.First->Address.At - A.Address.At) < Step + 2 * LineBytes;
    });
    if (Found == Streams.end() && Streams.size() == MostStreams)
      continue;
    Stream &Own = Found == Streams.end() ? Streams.emplace_back(Stream{&A, {}, {}}) : *Found;
    Span &Side = A.Writes ? Own.Stores : Own.Loads;
    double Last = A.Address.At + (lanesOf(*A.I) - 1) * A.ElementBytes;
    Side.Low = Side.Elements > 0 ? std::min(Side.Low, A.Address.At) : A.Address.At;
    Side.High = Side.Elements > 0 ? std::max(Side.High, Last) : Last;
    Side.Elements += lanesOf(*A.I);
  }
}

/// The counter's step is too much if the source's was not 1, and the accesses of a stream are too
/// many in a stencil.
void Traffic::findElements() {
  double Stored = 0;
  double Loaded = 0;
  double Step = S.Values.leastStep(*Nest[0]);
  double PointerStep = 0;
  for (const Stream &Each : Streams) {
    const Access &A = *Each.First;
    double Moves = std::abs(ratio(A.Address.Slope[Trend::slotOf(*Nest[0])], A.ElementBytes));
    if (Moves == 0)
      continue;
    PointerStep = PointerStep == 0 ? Moves : std::min(PointerStep, Moves);
    Stored = std::max(Stored, Each.Stores.Elements);
    Loaded = std::max(Loaded, Each.Loads.Elements);
  }
  Step = std::max(1.0, std::floor(Step > 0 ? Step : PointerStep));
  double Copies = Stored > 0 ? Stored : Loaded;
  Elements = std::min({Step, Copies > 0 ? Copies : Lanes, 1024.0});
  while (std::fmod(Step, Elements) != 0)
    --Elements;
}

void Traffic::findStrides(Access &A) const {
  for (auto [Level, L] : enumerate(Nest)) {
    double Slope = A.Address.Slope[Trend::slotOf(*L)];
    // Where an inner loop starts further on each time, its elements still stay where they are.
    for (const Loop *Inner : ArrayRef(Nest).take_front(Level)) {
      double AtEnd = Slope + S.Values.growth(*Inner, *L) * A.Address.Slope[Trend::slotOf(*Inner)];
      Slope = std::abs(AtEnd) <= std::abs(Slope) / 2 ? AtEnd : Slope;
    }
    A.Stride[Level] = A.Address.isErraticIn(*L) ? -1 : std::abs(Slope) / (Level ? 1 : Elements);
  }
}

void Traffic::addStrides(Row &R) const {
  static constexpr StringLiteral Names[Levels][2][Kinds] = {
      {{"invariant_loads_0", "unit_loads_0", "short_loads_0", "row_loads_0", "irregular_loads_0"},
       {"invariant_stores_0", "unit_stores_0", "short_stores_0", "row_stores_0",
        "irregular_stores_0"}},
      {{"invariant_loads_1", "unit_loads_1", "short_loads_1", "row_loads_1", "irregular_loads_1"},
       {"invariant_stores_1", "unit_stores_1", "short_stores_1", "row_stores_1",
        "irregular_stores_1"}},
      {{"invariant_loads_2", "unit_loads_2", "short_loads_2", "row_loads_2", "irregular_loads_2"},
       {"invariant_stores_2", "unit_stores_2", "short_stores_2", "row_stores_2",
        "irregular_stores_2"}}};
  for (unsigned Level = 0; Level < Levels; ++Level) {
    double Counts[2][Kinds] = {};
    for (const Access &A : Accesses)
      Counts[A.Writes][kindOf(A, Level)] += Level < Nest.size() ? A.Elements / Elements : 0;
    for (unsigned Writes = 0; Writes < 2; ++Writes)
      for (unsigned Each = 0; Each < Kinds; ++Each)
        R.add(Names[Level][Writes][Each], Counts[Writes][Each]);
  }
}

/// The new cache lines for each element, if that level's loop were innermost.
double Traffic::lines(unsigned Level) const {
  double Lines = 0;
  for (const Stream &Each : Streams) {
    double Stride = Each.First->Stride[Level];
    Lines += Stride < 0 ? 1 / Elements : std::min(1.0, Stride / LineBytes);
  }
  return Level < Nest.size() ? Lines : 0;
}

/// The bytes that one run of that level's loop touches.
double Traffic::footprint(unsigned Level) const {
  double Total = 0;
  for (const Stream &Each : Streams) {
    double Bytes = LineBytes;
    for (auto [Inner, L] : enumerate(ArrayRef(Nest).take_front(Level + 1))) {
      double Stride = Each.First->Stride[Inner];
      double Trips = S.Expected.trips(*L) * (Inner ? 1 : Elements);
      Bytes *= std::max(1.0, Trips * (Stride < 0 ? 1 : std::min(1.0, Stride / LineBytes)));
    }
    Total += Bytes;
  }
  return Total;
}

void Traffic::addLocality(Row &R) const {
  double Best = lines(0);
  for (unsigned Level = 1; Level < Nest.size(); ++Level)
    if (any_of(Accesses, [&](const Access &A) { return A.Stride[Level] != 0; }))
      Best = std::min(Best, lines(Level));
  double All = 0;
  double Bytes = 0;
  double Mendable = 0;
  std::array<double, Levels> Shared{};
  for (const Access &A : Accesses) {
    All += A.Elements;
    Bytes += A.Elements * A.ElementBytes;
    bool Mends = false;
    for (unsigned Level = 1; Level < Nest.size(); ++Level) {
      Mends |= kindOf(A, 0) == Far && is_contained({Unit, Short}, kindOf(A, Level));
      Shared[Level] += A.Stride[0] != 0 && A.Stride[Level] == 0 ? A.Elements : 0;
    }
    Mendable += Mends ? A.Elements : 0;
  }
  double Neighbours = 0;
  double OtherRows = 0;
  for (const Stream &Each : Streams) {
    if (Each.Loads.Elements == 0 || Each.First->Stride[0] <= 0)
      continue;
    Neighbours += std::max(0.0, Each.Loads.Elements / Elements - 1);
    OtherRows += std::any_of(Streams.data(), &Each, [&](const Stream &Earlier) {
      return Earlier.Loads.Elements > 0 &&
             moveTogether(Earlier.First->Address, Each.First->Address);
    });
  }
  R.add("element_bytes", ratio(Bytes, All));
  R.add("streams", Streams.size());
  R.add("lines_0", lines(0));
  R.add("lines_1", lines(1));
  R.add("lines_2", lines(2));
  R.add("interchange_gain", ratio(lines(0) - Best, Best + 0.25));
  R.add("mendable_share", percent(Mendable, All));
  R.add("shared_1", percent(Shared[1], All));
  R.add("shared_2", percent(Shared[2], All));
  R.add("stencil_neighbours", Neighbours);
  R.add("stencil_rows", OtherRows);
  R.add("footprint_0", footprint(0) / 1024);
  R.add("footprint_1", footprint(1) / 1024);
  R.add("footprint_2", footprint(2) / 1024);
}

/// The iterations at each level that move the access by so many bytes, if they are few.
std::optional<std::array<double, Levels>> Traffic::distance(const Access &A, double Bytes) const {
  SmallVector<std::pair<double, unsigned>, Levels> Slopes;
  for (auto [Level, L] : enumerate(Nest))
    if (A.Stride[Level] > 0)
      Slopes.emplace_back(std::copysign(A.Stride[Level], A.Address.Slope[Trend::slotOf(*L)]),
                          Level);
  sort(Slopes, [](auto X, auto Y) {
    return std::pair(std::abs(X.first), Y.second) > std::pair(std::abs(Y.first), X.second);
  });
  std::array<double, Levels> Distance{};
  for (auto [Slope, Level] : Slopes) {
    Distance[Level] = std::round(Bytes / Slope);
    Bytes -= Distance[Level] * Slope;
  }
  bool IsNear = all_of(Distance, [](double Iterations) { return std::abs(Iterations) <= 32; });
  return IsNear && Bytes == 0 ? std::optional(Distance) : std::nullopt;
}

void Traffic::addDependences(Row &R) const {
  AAResults &Aliases = S.Analyses.getResult<AAManager>(S.F);
  auto Whole = [](const Stream &Each) {
    const Instruction &I = *Each.First->I;
    return MemoryLocation::getBeforeOrAfter(addressOf(I), I.getAAMetadata());
  };
  std::set<unsigned> Arrays;
  std::set<unsigned> Written;
  std::set<unsigned> InPlace;
  std::set<std::pair<unsigned, unsigned>> Pairs;
  std::array<double, Levels> Carried{};
  double Overlaps = 0;
  double Coupled = 0;
  double Skewed = 0;
  for (const Stream &Writer : Streams) {
    const Trend &To = Writer.First->Address;
    Arrays.insert(To.Base);
    if (Writer.Stores.Elements == 0)
      continue;
    Written.insert(To.Base);
    for (const Stream &Other : Streams) {
      const Trend &From = Other.First->Address;
      if (From.Base != To.Base) {
        if (From.Base && To.Base && Pairs.insert(std::minmax(From.Base, To.Base)).second)
          Overlaps += !Aliases.isNoAlias(Whole(Writer), Whole(Other));
        continue;
      }
      if (Other.Loads.Elements == 0)
        continue;
      InPlace.insert(To.Base);
      if (!moveTogether(From, To)) {
        ++Coupled;
        continue;
      }
      for (double Bytes :
           std::set{Other.Loads.Low - Writer.Stores.Low, Other.Loads.High - Writer.Stores.High}) {
        auto Distance = distance(*Writer.First, Bytes);
        if (!Distance)
          continue;
        auto [Least, Most] = std::minmax_element(Distance->begin(), Distance->end());
        Skewed += *Least < 0 && *Most > 0;
        for (unsigned Level = Levels; Level-- > 0;)
          if ((*Distance)[Level] != 0) {
            ++Carried[Level];
            break;
          }
      }
    }
  }
  R.add("arrays", Arrays.size());
  R.add("written_arrays", Written.size());
  R.add("in_place_arrays", InPlace.size());
  R.add("may_overlap", Overlaps);
  R.add("carried_0", Carried[0]);
  R.add("carried_outside", Carried[1] + Carried[2]);
  R.add("skewed_dependences", Skewed);
  R.add("coupled_dependences", Coupled);
}

} // namespace milestone::features
