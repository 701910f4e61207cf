// The grass and its markings, in metres.
import type { ComponentChildren, JSX } from "preact";

const [LENGTH, WIDTH] = [105, 68];
// Players can stand this far outside the lines, and a new team does.
const MARGIN = 5;
const STRIPES = [0, 2, 4, 6, 8];

function End({ turn }: { turn: number }): JSX.Element {
    return (
        <g transform={`rotate(${turn})`}>
            <path d="M52.5-20.16H36V20.16H52.5M52.5-9.16H47V9.16H52.5M36-7.31A9.15 9.15 0 0 0 36 7.31" />
            <path class="pitch-goal" d="M52.5-7.01h2.4V7.01h-2.4z" />
        </g>
    );
}

interface PitchProps {
    label: string;
    children: ComponentChildren;
}

export function Pitch({ label, children }: PitchProps): JSX.Element {
    const [left, top] = [-LENGTH / 2, -WIDTH / 2];
    const whole = [left - MARGIN, top - MARGIN, LENGTH + 2 * MARGIN, WIDTH + 2 * MARGIN] as const;
    return (
        <svg class="pitch" viewBox={whole.join(" ")} role="img" aria-label={label}>
            {STRIPES.map((stripe) => (
                <rect
                    key={stripe}
                    class="pitch-stripe"
                    x={left + (stripe * LENGTH) / 10}
                    y={top}
                    width={LENGTH / 10}
                    height={WIDTH}
                />
            ))}
            <g class="pitch-lines">
                <rect x={left} y={top} width={LENGTH} height={WIDTH} />
                <path d={`M0 ${top}v${WIDTH}`} />
                <circle r={9.15} />
                <End turn={0} />
                <End turn={180} />
            </g>
            {children}
        </svg>
    );
}
