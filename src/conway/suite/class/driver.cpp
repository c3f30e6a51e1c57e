// Calls the members of cs427_527::Conway as standard input says, and prints each result after "=> ".
// MEMBERS has a bit for each member to call, so that a class that lacks one still compiles.
#include <cstddef>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>

#include "conway.h"

extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                                         void (*)(const volatile void*));

namespace conway_driver {

typedef cs427_527::Conway Game;

// A move constructor may allocate a small board for its source, but not a copy of a large one.
const std::size_t MAX_MOVE_BYTES = 400;

Game* games[26];
std::size_t total_allocated_bytes;
std::size_t baseline_bytes;

void count_allocation(const volatile void*, std::size_t size) { total_allocated_bytes += size; }
void ignore_free(const volatile void*) {}

void print_result(const std::string& text) {
    std::cout << "=> ";
    for (char character : text) character == '\n' ? std::cout << "\\n" : std::cout << character;
    std::cout << std::endl;
}

const char* format_bool(bool value) { return value ? "true" : "false"; }

void run_operation(const std::string& line) {
    std::istringstream fields(line);
    std::string name, text;
    int target = 0, a = 0, b = 0, c = 0, d = 0;
    fields >> name >> target >> a >> b >> c >> d >> text;
    Game*& game = games[target];
    if (name == "destroy") delete game;
    if (name == "done") print_result("done");
#if MEMBERS & 1
    if (name == "default") game = new Game();
#endif
#if MEMBERS & 2
    if (name == "read") {
        for (char& character : text) character = character == '/' ? '\n' : character;
        std::istringstream file(std::to_string(a) + " " + std::to_string(b) + "\n" + text);
        game = new Game(file);
    }
#endif
#if MEMBERS & 4
    if (name == "copy") game = new Game(*games[a]);
#endif
#if MEMBERS & 8
    if (name == "assign") {
        const Game& result = (*game = *games[a]);
        print_result(format_bool(&result == game));
    }
#endif
#if MEMBERS & 16
    if (name == "move") {
        std::size_t start_bytes = total_allocated_bytes;
        game = new Game(std::move(*games[a]));
        print_result(total_allocated_bytes - start_bytes <= sizeof(Game) + MAX_MOVE_BYTES ? "moved" : "copied");
    }
#endif
#if MEMBERS & 32
    if (name == "move-assign") *game = std::move(*games[a]);
#endif
#if MEMBERS & 64
    if (name == "is-legal") print_result(format_bool(game->isLegalMove(a, b, c, d)));
#endif
#if MEMBERS & 128
    if (name == "make") try { game->makeMove(a, b, c, d); } catch (...) {}
#endif
#if MEMBERS & 256
    if (name == "total") print_result(std::to_string(game->totalMoves()));
#endif
#if MEMBERS & 512
    if (name == "is-solved") print_result(format_bool(game->isSolved()));
#endif
#if MEMBERS & 1024
    if (name == "to-string") print_result(game->toString());
#endif
#if MEMBERS & 2048
    if (name == "insert") {
        std::ostringstream out;
        out << *game;
        print_result(out.str());
    }
#endif
}

}  // namespace conway_driver

int main() {
    using namespace conway_driver;
    __sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_free);
    std::string line;
    line.reserve(1 << 16);
    // Measured here, no temporary of run_operation is alive.
    while (std::getline(std::cin, line)) {
        std::size_t allocated_bytes = __sanitizer_get_current_allocated_bytes();
        if (line == "set-baseline") baseline_bytes = allocated_bytes;
        else if (line == "count-leaked") print_result(allocated_bytes > baseline_bytes ? "leak" : "no leak");
        else run_operation(line);
    }
}
