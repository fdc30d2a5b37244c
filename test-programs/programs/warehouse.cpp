// Ordinary C++: containers, templates, virtual calls and exceptions.
#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Warehouse {
  std::map<std::string, int> stock;
  std::vector<long> sales;
  std::vector<unsigned long> deliveries;
};

struct Order {
  Order(std::string item, int count) : item(std::move(item)), count(count) {}
  virtual ~Order() = default;
  virtual void apply(Warehouse &warehouse) const = 0;
  std::string item;
  int count;
};

struct Delivery : Order {
  using Order::Order;
  void apply(Warehouse &warehouse) const override {
    warehouse.stock[item] += count;
    warehouse.deliveries.push_back(static_cast<unsigned long>(count));
  }
};

struct Sale : Order {
  using Order::Order;
  void apply(Warehouse &warehouse) const override {
    int &left = warehouse.stock.at(item);
    if (left < count)
      throw std::runtime_error("only " + std::to_string(left) + " " + item);
    left -= count;
    warehouse.sales.push_back(count);
  }
};

template <typename Number> long median(std::vector<Number> values) {
  std::stable_sort(values.begin(), values.end());
  return static_cast<long>(values[values.size() / 2]);
}

int main() {
  const char *items[] = {"bolts", "nuts", "washers", "rivets", "springs"};
  std::vector<std::unique_ptr<Order>> orders;
  for (int i = 0; i < 40; i++) {
    if (i % 3 == 0)
      orders.push_back(std::make_unique<Delivery>(items[i % 4], 5 + i));
    else
      orders.push_back(std::make_unique<Sale>(items[i % 5], i * 7 % 23));
  }
  Warehouse warehouse;
  for (const auto &order : orders) {
    try {
      order->apply(warehouse);
    } catch (const std::out_of_range &) {
      std::printf("no %s\n", order->item.c_str());
    } catch (const std::exception &shortage) {
      std::puts(shortage.what());
    }
  }
  for (const auto &[item, count] : warehouse.stock)
    std::printf("%s: %d\n", item.c_str(), count);
  std::printf("medians %ld and %ld\n", median(warehouse.sales), median(warehouse.deliveries));
}
