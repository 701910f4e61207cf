// Links all of Greenroom::remote, and prints why it cannot open a world with no URL.
#include <greenroom/remote.h>
#include <stdio.h>

int main(void) {
    const gr_nats_options nats = {.size = sizeof nats};
    gr_world* world = NULL;
    gr_error error;
    if (gr_open_world(&nats, NULL, &world, &error) != GR_BAD_ARGUMENT) return 1;
    puts(error.message);
    return 0;
}
