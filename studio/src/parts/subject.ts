import { computed } from "@preact/signals";
import { selected } from "../state/attention";
import { members } from "../state/show";

/** Whoever is selected, if there is a mind there to look into. */
export const subject = computed(() => {
    const who = selected.value;
    return who !== null && members.value.get(who)?.hasMind ? who : null;
});
