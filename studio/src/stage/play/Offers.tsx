import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { Countdown } from "../../mind/Lists";
import { Who } from "../../parts/Who";
import type { Offer } from "../../protocol";
import { useShortcut } from "../../state/shortcuts";
import { frame, player } from "../../state/show";
import { part } from "./PlayBar";
import { makeMove } from "./playing";

// As text, since every frame has a new object for the same offer.
const offerToMe = computed(() =>
    JSON.stringify(
        frame.value?.offers.find(({ to }) => to === (player.value ?? part.value)) ?? null,
    ),
);

function Options({ from, to, options, lapses }: Offer): JSX.Element {
    const choose = (number: number | string): void => void makeMove(to, [`choose ${number}`]);
    useShortcut(
        options.slice(0, 9).map((_, at) => String(at + 1)),
        "Answer",
        choose,
    );
    return (
        <div class="offer card" role="group" aria-label="Choose">
            <p>
                <span>
                    <Who name={from} /> waits for your answer
                </span>
                {lapses !== null && <Countdown due={lapses} />}
            </p>
            {options.map((option, at) => (
                <button key={at} onClick={() => choose(at + 1)}>
                    <kbd aria-hidden="true">{at + 1}</kbd>
                    {option}
                </button>
            ))}
        </div>
    );
}

/** The choice that is before the user, if any. */
export function Offers(): JSX.Element | null {
    const offer = JSON.parse(offerToMe.value) as Offer | null;
    return offer && <Options {...offer} />;
}
