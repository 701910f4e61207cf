import type { JSX } from "preact";
import type { Row } from "../protocol";
import "./story.css";

const DOT = "M5 3.4a1.6 1.6 0 1 0 .01 0z";

// Each kind has a shape as well as a colour, on a grid of 10.
const SHAPES: Record<Row["kind"], string> = {
    goal: "M3 2.2 7.8 5 3 7.8z",
    action: DOT,
    event: DOT,
    state: "M2.5 2.5h5v5h-5z",
    say: "M2.5 1h5Q9.5 1 9.5 3v2q0 2-2 2H5L2.5 9.5V7Q.5 7 .5 5V3q0-2 2-2z",
    feeling: "M5 9 1.3 5.2A2.3 2.3 0 0 1 5 2.4a2.3 2.3 0 0 1 3.7 2.8z",
    stage: "M5 1 9 5 5 9 1 5z",
    error: "M5 .5 10 9.5H0zM4.4 3.6v3h1.2v-3zM4.4 7.3v1.2h1.2V7.3z",
    failure: "M2.3 1 5 3.7 7.7 1 9 2.3 6.3 5 9 7.7 7.7 9 5 6.3 2.3 9 1 7.7 3.7 5 1 2.3z",
    dithering: "M0 5 4.2 1.2v7.6zM10 5 5.8 1.2v7.6z",
    stuck: "M5 .5a4.5 4.5 0 1 0 .01 0zM2.3 4.2h5.4v1.6H2.3z",
};

/** The sign for a kind of row, in the story and on the timeline. */
export function Mark({ kind }: { kind: Row["kind"] }): JSX.Element {
    return (
        <svg class="mark" data-kind={kind} viewBox="0 0 10 10" aria-hidden="true">
            <path d={SHAPES[kind]} />
        </svg>
    );
}
