/* Runs a Lua script that counts and sorts words, takes logs apart, and searches a graph. */
#include "input.h"
#include <lauxlib.h>
#include <lualib.h>

enum { PROSE = 450000, LOGS = 300000 };

static const char script[] =
    "local prose, logs = ...\n"
    "local count, words, follows, last = {}, {}, {}\n"
    "for word in prose:lower():gmatch('%a+') do\n"
    "  if not count[word] then words[#words + 1] = word; follows[word] = {} end\n"
    "  count[word] = (count[word] or 0) + 1\n"
    "  if last then local list = follows[last]; list[#list + 1] = word end\n"
    "  last = word\n"
    "end\n"
    "table.sort(words, function (a, b) return count[a] > count[b] end)\n"
    "local Queue = {}; Queue.__index = Queue\n"
    "function Queue:push(x) self.last = self.last + 1; self[self.last] = x end\n"
    "function Queue:pop() self.first = self.first + 1; return self[self.first] end\n"
    "local far = 0\n"
    "for start = 1, 3 do\n"
    "  local queue = setmetatable({first = 0, last = 0}, Queue)\n"
    "  local depth = {[words[start]] = 0}; queue:push(words[start])\n"
    "  while queue.first < queue.last do\n"
    "    local word = queue:pop()\n"
    "    for _, to in ipairs(follows[word]) do\n"
    "      if not depth[to] then depth[to] = depth[word] + 1; queue:push(to) end\n"
    "      far = far + depth[to]\n"
    "    end\n"
    "  end\n"
    "end\n"
    "local steps = 0\n"
    "for status, size in logs:gmatch('\" (%d+) (%d+)') do\n"
    "  local n = tonumber(size) + tonumber(status)\n"
    "  while n > 1 do n = n % 2 == 0 and n / 2 or 3 * n + 1; steps = steps + 1 end\n"
    "end\n"
    "return far .. ' ' .. steps .. ' ' .. table.concat(words, ' ')\n";

static void push_text(lua_State *lua, size_t size, void (*put_part)(Text *)) {
  Text text = new_text(size);
  while (text.size < size)
    put_part(&text);
  lua_pushlstring(lua, text.bytes, text.size);
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  REQUIRE(luaL_loadstring(lua, script) == LUA_OK);
  push_text(lua, PROSE, put_paragraph);
  push_text(lua, LOGS, put_log_line);
  REQUIRE(lua_pcall(lua, 2, 1, 0) == LUA_OK);
  size_t size;
  const char *answer = lua_tolstring(lua, -1, &size);
  report("script", 1, size, mix(0, answer, size));
  lua_close(lua);
  return 0;
}
