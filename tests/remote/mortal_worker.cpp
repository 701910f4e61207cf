// Usage: mortal_worker URL NAME
#include <cstdio>

#include "greenroom/remote.h"

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const gr_nats_options nats{.size = sizeof nats, .url = argv[1]};
    const gr_worker_options options{.size = sizeof options, .name = argv[2]};
    gr_error error{};
    if (gr_run_worker(&nats, &options, &error) == GR_OK) return 0;
    std::fprintf(stderr, "%s\n", error.message);
    return 1;
}
