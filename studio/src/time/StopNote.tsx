import { computed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { Icon, IconButton } from "../parts/Icon";
import { Who } from "../parts/Who";
import { PlaceLink } from "../shell/PlaceLink";
import { askWhy } from "../state/attention";
import { breakpoints, status } from "../state/show";

// Every frame has a new object for the same stop.
const occasion = computed(() => {
    const at = status.value;
    return at?.stop ? JSON.stringify([at.now, at.stop]) : null;
});

/** Why the show paused by itself. */
export function StopNote(): JSX.Element | null {
    const isDismissed = useSignal(false);
    useSignalEffect(() => {
        isDismissed.value = occasion.value === null;
    });
    const stop = occasion.value === null ? null : status.peek()?.stop;
    if (!stop || isDismissed.value) return null;
    const cause = breakpoints.value[stop.breakpoint];
    return (
        <div class="stop-note" role="status" aria-label="Stopped at a breakpoint">
            <Icon name="breakpoint" />
            <span>
                <Who name={stop.who} /> {stop.text}
            </span>
            <PlaceLink place={stop.place} />
            <button onClick={() => askWhy(stop.who, cause?.kind === "goal" ? cause.goal : null)}>
                Why?
            </button>
            <IconButton icon="close" label="Dismiss" onPress={() => (isDismissed.value = true)} />
        </div>
    );
}
