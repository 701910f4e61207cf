// How true a phrase is for each value of a measure, with corners that can be dragged.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Choice } from "../../parts/Choice";
import { refusal } from "../editing";
import { valueOf } from "../live";
import {
    type Axis,
    axisFor,
    type Curve,
    HEIGHTS,
    reshaped,
    type Shape,
    ticksOn,
    truthAt,
    widened,
    withCorner,
    withCornerPushing,
} from "../model/curves";
import { Refusal } from "../model/pieces";
import { numberFrom } from "../model/words";
import { Field } from "./Field";

const SHAPES: Record<Shape, string> = {
    falling: "When low",
    rising: "When high",
    hump: "In between",
    dip: "Either end",
};

const [WIDTH, HEIGHT] = [360, 116];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, 348, 18, 96];

interface Props {
    curve: Curve;
    /** The name of what is measured, for its value just now. */
    measure: string;
    onChange: (curve: Curve) => unknown;
}

function Present({
    curve,
    measure,
    axis,
}: Omit<Props, "onChange"> & { axis: Axis }): JSX.Element | null {
    const value = valueOf(measure);
    if (value === null) return null;
    const x = across(axis, Math.min(Math.max(value, axis.low), axis.high));
    const truth = truthAt(curve, value);
    return (
        <g class="curve-now">
            <path d={`M${x} ${TOP - 4}V${BOTTOM}`} />
            <circle cx={x} cy={up(truth)} r={3} />
            <text x={x} y={TOP - 8} text-anchor={x > WIDTH / 2 ? "end" : "start"}>
                now {Number(value.toPrecision(3))}: {Math.round(truth * 100)}% true
            </text>
        </g>
    );
}

function across({ low, high }: Axis, value: number): number {
    return LEFT + ((RIGHT - LEFT) * (value - low)) / (high - low);
}

function up(truth: number): number {
    return BOTTOM + (TOP - BOTTOM) * truth;
}

function cornerName({ shape }: Curve, index: number): string {
    const heights = HEIGHTS[shape];
    const side = heights.length === 2 ? "" : index < 2 ? ", lower" : ", upper";
    return `${heights[index] === 1 ? "True" : "False"} at${side}`;
}

export function CurveEditor({ curve: saved, measure, onChange }: Props): JSX.Element {
    // A corner is written to the script once it is let go, and the axis keeps still until then.
    const [held, setHeld] = useState<Curve | null>(null);
    const plot = useRef<SVGSVGElement>(null);
    const curve = held ?? saved;
    const latestAxis = useRef<Axis | undefined>(undefined);
    const [wide, setWide] = useState<Axis | null>(null);
    latestAxis.current = axisFor(saved, latestAxis.current);
    const isWide = wide && saved.corners.every((each) => each >= wide.low && each <= wide.high);
    const axis = isWide ? wide : latestAxis.current;
    const heights = HEIGHTS[curve.shape];

    const move = (index: number, value: number): void =>
        setHeld(withCorner(curve, index, Math.round(value / axis.step) * axis.step, axis.step));
    const letGo = async (): Promise<void> => {
        if (!held) return;
        await onChange(held);
        setHeld((latest) => (latest === held ? null : latest));
    };
    const drag = (index: number, event: PointerEvent): void => {
        const box = plot.current?.getBoundingClientRect();
        if (!box || !(event.target as Element).hasPointerCapture(event.pointerId)) return;
        const share = (((event.clientX - box.left) * WIDTH) / box.width - LEFT) / (RIGHT - LEFT);
        move(index, axis.low + Math.min(Math.max(share, 0), 1) * (axis.high - axis.low));
    };
    const nudge = (index: number, value: number, event: KeyboardEvent): void => {
        const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
        if (!steps) return;
        event.preventDefault();
        move(index, value + steps * axis.step * (event.shiftKey ? 10 : 1));
    };
    const enter = (index: number, typed: string): unknown => {
        try {
            return onChange(withCornerPushing(curve, index, Number(numberFrom(typed))));
        } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            return (refusal.value = error.message);
        }
    };

    const line = [axis.low, ...curve.corners, axis.high]
        .map((value) => `${across(axis, value)} ${up(truthAt(curve, value))}`)
        .join("L");
    return (
        <div class="curve">
            <Choice
                label="Shape"
                among={SHAPES}
                value={curve.shape}
                onChoose={(shape) => onChange(reshaped(curve, shape))}
            />
            <svg ref={plot} viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="group" aria-label="Curve">
                <path
                    class="curve-grid"
                    d={`M${LEFT} ${TOP}H${RIGHT}M${LEFT} ${BOTTOM}H${RIGHT}`}
                />
                <text x={0} y={TOP + 3}>
                    true
                </text>
                <text x={0} y={BOTTOM + 3}>
                    false
                </text>
                {ticksOn(axis).map((tick) => (
                    <text key={tick} x={across(axis, tick)} y={HEIGHT - 3} text-anchor="middle">
                        {tick}
                    </text>
                ))}
                <path class="curve-area" d={`M${LEFT} ${BOTTOM}L${line}V${BOTTOM}`} />
                <path class="curve-line" d={`M${line}`} />
                <Present curve={curve} measure={measure} axis={axis} />
                {curve.corners.map((value, index) => (
                    <circle
                        key={index}
                        class="curve-handle"
                        role="slider"
                        tabindex={0}
                        aria-label={cornerName(curve, index)}
                        aria-valuenow={value}
                        aria-valuemin={axis.low}
                        aria-valuemax={axis.high}
                        cx={across(axis, value)}
                        cy={up(heights[index] ?? 0)}
                        r={6}
                        onPointerDown={(event) =>
                            event.currentTarget.setPointerCapture(event.pointerId)
                        }
                        onPointerMove={(event) => drag(index, event)}
                        onLostPointerCapture={() => void letGo()}
                        onKeyDown={(event) => nudge(index, value, event)}
                        onKeyUp={() => void letGo()}
                    />
                ))}
            </svg>
            <div class="form-flow">
                {curve.corners.map((value, index) => (
                    <span key={index} class="form-unit">
                        <span class="quiet">{heights[index] === 1 ? "true" : "false"} at</span>
                        <Field
                            label={cornerName(curve, index)}
                            look="figure"
                            value={String(value)}
                            onEnter={(typed) => enter(index, typed)}
                        />
                    </span>
                ))}
                <button type="button" class="form-adder" onClick={() => setWide(widened(axis))}>
                    Wider axis
                </button>
                {isWide && (
                    <button type="button" class="form-adder" onClick={() => setWide(null)}>
                        Fit
                    </button>
                )}
            </div>
        </div>
    );
}
