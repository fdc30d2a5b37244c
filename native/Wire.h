// The bytes that pass between C++ and Java: big-endian integers and length-prefixed text.
// dev.milestone.core.wire holds the other end.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"

#include <string>

namespace milestone {

class WireWriter {
public:
  void number(uint64_t Value) {
    char Buffer[sizeof Value];
    llvm::support::endian::write64be(Buffer, Value);
    Bytes.append(Buffer, sizeof Buffer);
  }
  void text(llvm::StringRef Value) {
    number(Value.size());
    Bytes += Value;
  }
  void raw(llvm::StringRef Written) { Bytes += Written; }
  template <typename Range> void texts(const Range &Values) {
    number(Values.size());
    for (const auto &Value : Values)
      text(Value);
  }
  const std::string &bytes() const { return Bytes; }

private:
  std::string Bytes;
};

class WireReader {
public:
  explicit WireReader(llvm::StringRef Bytes) : Rest(Bytes) {}
  uint64_t number() { return llvm::support::endian::read64be(take(sizeof(uint64_t)).data()); }
  llvm::StringRef text() { return take(number()); }

private:
  llvm::StringRef take(size_t Size) {
    llvm::StringRef Taken = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    return Taken;
  }
  llvm::StringRef Rest;
};

} // namespace milestone
