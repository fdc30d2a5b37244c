// Writes, deletes, compacts, repairs and reopens a database in the current folder.
#include "sample.h"
#include <leveldb/db.h>
#include <leveldb/filter_policy.h>
#include <leveldb/write_batch.h>
#include <memory>
#include <string>

static std::unique_ptr<leveldb::DB> open(const leveldb::Options &options) {
  leveldb::DB *database = nullptr;
  REQUIRE(leveldb::DB::Open(options, "store", &database).ok());
  return std::unique_ptr<leveldb::DB>(database);
}

static void print(leveldb::DB &database) {
  std::unique_ptr<leveldb::Iterator> entry(database.NewIterator({}));
  std::string all, value;
  int entries = 0;
  for (entry->SeekToLast(); entry->Valid(); entry->Prev(), entries++) {
    REQUIRE(database.Get({}, entry->key(), &value).ok() && entry->value() == value);
    all += entry->key().ToString() + value;
  }
  printf("%d entries, checksum %08lx\n", entries, checksum(all.data(), all.size()));
}

int main() {
  std::unique_ptr<const leveldb::FilterPolicy> filter(leveldb::NewBloomFilterPolicy(10));
  leveldb::Options options;
  options.create_if_missing = true;
  options.write_buffer_size = 64 << 10;
  options.filter_policy = filter.get();

  uint32_t state = 1;
  for (int session = 0; session < 3; session++) {
    auto database = open(options);
    for (int round = 0; round < 50; round++) {
      leveldb::WriteBatch batch;
      for (int i = 0; i < 40; i++) {
        std::string key = "key" + std::to_string(next_random(&state) % 2000);
        if (i % 5 == 0)
          batch.Delete(key);
        else
          batch.Put(key, std::string(next_random(&state) % 150, char('a' + i % 26)));
      }
      REQUIRE(database->Write({}, &batch).ok());
    }
    print(*database);
    database->CompactRange(nullptr, nullptr);
  }
  REQUIRE(leveldb::RepairDB("store", options).ok());
  print(*open(options));
  return 0;
}
