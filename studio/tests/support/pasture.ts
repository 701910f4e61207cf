// A small production whose story is known to the beat, for the views of minds and of time.
import type { Launch } from "./studio";

/** If this were ever taken for markup, the page would ask for a picture and log an error. */
export const MARKUP = "<img src=x onerror=alert(1)>";

const ROLE = `channel legs
action chew() uses legs
action doze() uses legs
action run(far: Number) uses legs
action leap() uses legs
event howl
fact safe(spot: Text)
sensor raining

role Sheep:
    shown var fear = 0 in 0..1 drifts to 0 by 0.05/s
    var motto = "${MARKUP}"
    goal graze()

    to graze():
        compete:
            chew() worth 0.8
            doze() worth 0.3

    to flee():
        fear = 1
        believe safe("${MARKUP}")
        say "${MARKUP}"
        run(9)

    to escape(): leap()

    whenever howl priority 50: spawn flee() priority 50
    whenever raining: say "Baa."
`;

const CUES = `
assume chew takes forever
assume run takes 3s
assume leap fails with "too high"

at 2s: give dolly howl
at 6s: give shaun goal escape() priority 60
`;

/** Dolly is frightened at 2 s and calm again after 5 s. Shaun fails to escape at about 7 s. */
export function pasture(extras = 0): Launch {
    const flock = Array.from(
        { length: extras },
        (_, at) =>
            `    extra${at}: Sheep at (${2 + (at % 40) * 2}, ${8 + Math.floor(at / 40) * 2})\n`,
    );
    const cast = `cast:\n    dolly: Sheep at (3, 3)\n${flock.join("")}    shaun: Sheep at (6, 3)\n`;
    return {
        files: {
            "sheep.role": ROLE,
            "pasture.stage": `size ${extras > 0 ? "90 by 70" : "12 by 8"}\n${cast}${CUES}`,
        },
        args: ["--paused"],
    };
}
