/* Evaluates JavaScript that reaches the compiler, the interpreter and the built-in objects. */
#include "sample.h"
#include <duktape.h>

static const char *const scripts[] = {
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(20)",
    "[5, 3, 9, 1].sort(function (a, b) { return b - a; }).map(Math.sqrt).join()",
    "JSON.stringify(JSON.parse('{\"a\": [1, 2.5e3, null], \"b\": \"\\\\u00e9\"}'), null, 1)",
    "'every function gets its passes'.replace(/(\\w+) (\\w+)/g, '$2 $1').toUpperCase()",
    "new Date(Date.UTC(2000, 1, 29)).toISOString() + (255.5).toString(16) + (1 / 3).toFixed(9)",
    "var o = {}; for (var i = 0; i < 5000; i++) o['k' + i % 700] = [i]; Object.keys(o).length",
    "Duktape.enc('base64', new Uint8Array(new Float32Array([1.5, -2]).buffer))",
    "try { null.x; } catch (e) { e.name; }",
    "var = ;",
};

int main(void) {
  duk_context *context = duk_create_heap_default();
  REQUIRE(context);
  for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
    int status = duk_peval_string(context, scripts[i]);
    printf("%d %s\n", status, duk_safe_to_string(context, -1));
    duk_pop(context);
  }
  duk_destroy_heap(context);
  return 0;
}
