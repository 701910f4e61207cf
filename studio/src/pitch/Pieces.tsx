// What stands on a pitch. Each is placed by a CSS transform, which glides from cycle to cycle.
import type { JSX } from "preact";
import type { Footballer, Point } from "../protocol";
import { ahead, DEGREE } from "../stage/maths";

const CONE_REACH = 40;
// In cycles. The oldest memory can still just be made out.
const HALF_FADED = 10;
const FAINTEST = 0.2;

function placed([x, y]: Point): { transform: string } {
    return { transform: `translate(${x}px, ${y}px)` };
}

// Unlike an angle, a matrix is turned the shorter way round.
function turned(angle: number): { transform: string } {
    const [cos, sin] = [Math.cos(angle * DEGREE), Math.sin(angle * DEGREE)];
    return { transform: `matrix(${[cos, sin, -sin, cos].map((it) => it.toFixed(3)).join()},0,0)` };
}

function faded(age: number): { opacity: number } {
    return { opacity: FAINTEST + (1 - FAINTEST) * 0.5 ** (age / HALF_FADED) };
}

export function Cone({ of: { at, face, cone } }: { of: Footballer }): JSX.Element {
    const edge = (angle: number): string => ahead([0, 0], angle, CONE_REACH).join(" ");
    const arc = `A${CONE_REACH} ${CONE_REACH} 0 0 1`;
    return (
        <g class="glides" style={placed(at)}>
            <path
                class="glides cone"
                style={turned(face)}
                d={`M0 0L${edge(-cone / 2)}${arc} ${edge(cone / 2)}z`}
            />
        </g>
    );
}

interface ShirtProps {
    player: Pick<Footballer, "ours" | "number" | "at"> & { body?: number; age?: number };
    isChosen?: boolean;
    onPress?: () => void;
}

export function Shirt({ player, isChosen, onPress }: ShirtProps): JSX.Element {
    const { ours, number, at, body, age = 0 } = player;
    return (
        <g
            class="glides shirt"
            style={{ ...placed(at), ...faded(age) }}
            data-ours={ours}
            data-number={number}
            onClick={onPress}
        >
            {onPress && <circle class="shirt-reach" r={3.4} />}
            {isChosen && <circle class="shirt-ring" r={3} />}
            {body !== undefined && (
                <path class="glides" style={turned(body)} d="M1.2-1.3L3 0 1.2 1.3z" />
            )}
            <circle r={1.9} />
            {number > 0 && <text>{number}</text>}
        </g>
    );
}

export function Ball({ at, age = 0 }: { at: Point; age?: number }): JSX.Element {
    return <circle class="glides ball" r={0.95} style={{ ...placed(at), ...faded(age) }} />;
}

/** Where the ball really is, beside where it is believed to be. */
export function TrueBall({ at }: { at: Point }): JSX.Element {
    return <circle class="glides true-ball" r={1.4} style={placed(at)} />;
}

export function Aim({ from, to }: { from: Point; to: Point }): JSX.Element {
    return (
        <g class="aim">
            <path class="aim-line" d={`M${from.join(" ")}L${to.join(" ")}`} />
            <path d={`M${to.join(" ")}m-1-1l2 2m0-2l-2 2`} />
        </g>
    );
}
