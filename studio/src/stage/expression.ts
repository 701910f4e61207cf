// What a face shows, from a figure's shown values and its mask.
import type { Figure } from "../protocol";
import { clamp } from "./maths";
import { POSES, type Pose, type Settings } from "./settings";

export interface Expression {
    /** From -1 to 1. */
    smile: number;
    /** From shut to wide. */
    eyes: number;
    /** From -1, worried, to 1, scowling. */
    frown: number;
    gape: number;
}

export const AT_REST: Expression = { smile: 0.15, eyes: 0.75, frown: 0, gape: 0 };

const MASKS = new Map<string, Partial<Expression>>([
    ["happy", { smile: 0.9 }],
    ["sad", { smile: -0.8, frown: -0.8, eyes: 0.5 }],
    ["angry", { smile: -0.6, frown: 1, eyes: 0.6 }],
    ["afraid", { smile: -0.6, frown: -1, eyes: 1, gape: 0.3 }],
    ["surprised", { smile: 0, frown: -0.4, eyes: 1, gape: 0.8 }],
    ["asleep", { eyes: 0 }],
]);

// Eyes that look further down than this are shut.
const LOWEST_LOOK = -60;

export function expressionOf({ shown, mask, eyes }: Figure, { masks }: Settings): Expression {
    const felt = (emotion: string): number => shown?.[`feeling(${emotion})`] ?? 0;
    // Feelings seldom come near 1, and a face that is a few pixels wide has to overact.
    const acted = (amount: number): number => Math.tanh(amount * 3);
    const fear = acted(felt("fear"));
    const anger = acted(felt("anger"));
    const sorrow = acted(felt("distress") + felt("shame") + felt("pity"));
    const smile = shown?.smile === undefined ? AT_REST.smile : acted(shown.smile + 0.04);
    const expression = {
        smile: clamp(smile - 0.5 * (fear + anger), -1, 1),
        eyes: clamp(shown?.eyes ?? AT_REST.eyes + 0.3 * fear - 0.2 * (anger + sorrow)),
        frown: clamp(anger > fear ? anger : -Math.max(fear, 0.6 * sorrow, -0.6 * smile), -1, 1),
        gape: 0.35 * fear,
        ...(mask === undefined ? {} : (masks?.get(mask) ?? MASKS.get(mask))),
    };
    return (eyes?.[1] ?? 0) < LOWEST_LOOK ? { ...expression, eyes: 0 } : expression;
}

/** The actions whose argument is a gesture. */
export const GESTURING = ["animate", "play_animation"];

export function poseOf({ deeds = [] }: Figure, { gestures }: Settings): Pose | null {
    for (const { name, label } of deeds) {
        const pose = gestures?.get(label) ?? POSES.find((each) => each === label);
        if (pose) return pose;
        if (GESTURING.includes(name)) return "wiggle";
    }
    return null;
}
