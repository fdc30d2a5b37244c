#include "native/ObjectFacts.h"

#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/Wasm.h"
#include "llvm/Support/DataExtractor.h"

#include <map>

using namespace llvm;
using namespace llvm::object;

namespace milestone {
namespace {

/// A section's index and an offset in it.
using Place = std::pair<uint64_t, uint64_t>;

// The object is the one that we have just written, so it is well formed.
std::optional<Place> placeOf(const SymbolRef &Symbol) {
  section_iterator Section = cantFail(Symbol.getSection());
  if (Section == Symbol.getObject()->section_end())
    return std::nullopt;
  return Place(Section->getIndex(), cantFail(Symbol.getValue()));
}

/// What the relocations of one section point at, by their offset.
std::map<uint64_t, Place> targetsOf(const ELFObjectFileBase &Elf, const SectionRef &Relocations) {
  std::map<uint64_t, Place> Targets;
  for (ELFRelocationRef Relocation : Relocations.relocations()) {
    if (Relocation.getSymbol() == Elf.symbol_end())
      continue;
    std::optional<Place> Target = placeOf(*Relocation.getSymbol());
    std::optional<int64_t> Addend = expectedToOptional(Relocation.getAddend());
    if (Target && Addend)
      Targets.try_emplace(Relocation.getOffset(), Target->first, Target->second + *Addend);
  }
  return Targets;
}

/// The unwind bytes of the function that starts at each place.
std::map<Place, uint64_t> unwindBytes(const ELFObjectFileBase &Elf) {
  std::map<Place, uint64_t> Bytes;
  std::map<uint64_t, uint64_t> TableSections;
  std::map<Place, Place> FunctionOfTable;
  for (const SectionRef &Section : Elf.sections())
    if (cantFail(Section.getName()).starts_with(".gcc_except_table"))
      TableSections[Section.getIndex()] = Section.getSize();
  for (const SectionRef &Relocations : Elf.sections()) {
    section_iterator Frames = cantFail(Relocations.getRelocatedSection());
    if (Frames == Elf.section_end() || cantFail(Frames->getName()) != ".eh_frame")
      continue;
    std::map<uint64_t, Place> Targets = targetsOf(Elf, Relocations);
    DataExtractor Data(cantFail(Frames->getContents()), Elf.isLittleEndian(), 0);
    // A record is a length, a word that is 0 in the shared records, then the function's address.
    for (uint64_t At = 0; Data.isValidOffsetForDataOfSize(At, 8);) {
      uint64_t Start = At;
      uint64_t End = Start + 4 + Data.getU32(&At);
      bool IsShared = Data.getU32(&At) == 0;
      auto Target = Targets.find(At);
      At = End;
      if (IsShared || Target == Targets.end())
        continue;
      Place Function = Target->second;
      Bytes[Function] += End - Start;
      for (; Target != Targets.end() && Target->first < End; ++Target)
        if (TableSections.count(Target->second.first))
          FunctionOfTable[Target->second] = Function;
    }
  }
  for (auto Table = FunctionOfTable.begin(); Table != FunctionOfTable.end(); ++Table) {
    auto [Section, Start] = Table->first;
    auto Next = std::next(Table);
    bool IsLast = Next == FunctionOfTable.end() || Next->first.first != Section;
    Bytes[Table->second] += (IsLast ? TableSections[Section] : Next->first.second) - Start;
  }
  return Bytes;
}

} // namespace

Expected<ObjectFacts> ObjectFacts::read(StringRef Object) {
  auto File = ObjectFile::createObjectFile(MemoryBufferRef(Object, "candidate"));
  if (!File)
    return File.takeError();
  const auto *Elf = dyn_cast<ELFObjectFileBase>(File->get());
  const auto *Wasm = dyn_cast<WasmObjectFile>(File->get());
  if (!Elf && !Wasm)
    return createStringError("the object is neither ELF nor WebAssembly");
  ObjectFacts Facts;
  for (const SectionRef &Section : (*File)->sections()) {
    if (Section.isBerkeleyText() || Section.isBerkeleyData())
      Facts.Bytes += Section.getSize();
    else if (Section.isBSS())
      Facts.ZeroedBytes += Section.getSize();
  }
  std::map<Place, uint64_t> Unwind = Elf ? unwindBytes(*Elf) : std::map<Place, uint64_t>();
  for (const SymbolRef &Symbol : (*File)->symbols()) {
    StringRef Name = cantFail(Symbol.getName());
    if (cantFail(Symbol.getFlags()) & SymbolRef::SF_Undefined)
      Facts.Imports.emplace_back(Name);
    else if (cantFail(Symbol.getType()) != SymbolRef::ST_Function)
      continue;
    else if (Wasm)
      Facts.Functions[Name] = {Wasm->getSymbolSize(Symbol), 0};
    else if (std::optional<Place> Start = placeOf(Symbol))
      Facts.Functions[Name] = {ELFSymbolRef(Symbol).getSize(), Unwind[*Start]};
  }
  return Facts;
}

} // namespace milestone
