// Who speaks in the Talk tab, and to whom.
import { computed, effect, signal } from "@preact/signals";
import type { Member, Name } from "../protocol";
import { selected } from "../state/attention";
import { characters, isOnStage, player } from "../state/show";

const isPlayer = ({ kinds }: Member): boolean => kinds.includes("Player");

/** Whoever is being played, or else the first `Player`. Null in a production that has none. */
export const speaker = computed(() => {
    const first = isOnStage.value ? characters.value.find(isPlayer) : undefined;
    return first ? (player.value ?? first.name) : null;
});

/** Those who would answer. */
export const hearers = computed(() =>
    characters.value
        .filter((each) => each.kinds.includes("Talker") && !isPlayer(each))
        .map(({ name }) => name)
        .filter((name) => name !== speaker.value),
);

// A click on the ground selects nobody, and the talk should go on.
const lastChosen = signal<Name | null>(null);
effect(() => {
    if (hearers.value.includes(selected.value ?? "")) lastChosen.value = selected.value;
});

export const hearer = computed(
    () => hearers.value.find((name) => name === lastChosen.value) ?? hearers.value[0] ?? null,
);
