// The world, for scripts that use std.senses. Lengths are in metres with z upwards, and angles in
// degrees, anticlockwise from the x axis.
import type { Scratch } from "./heap.js";
import type { Pointer } from "./native.js";
import { type Entity, setVector, type Vector } from "./values.js";

interface Substance {
    /** In the way of walking. Both are true for a box, and false for a figure, unless given. */
    isSolid?: boolean;
    /** In the way of seeing. */
    isOpaque?: boolean;
}

/** Between two opposite corners. */
export interface Box extends Substance {
    from: Vector;
    to: Vector;
}

export interface Scenery {
    boxes: Box[];
    /** Square cells on which routes are planned. Without it, the world has no edges. */
    grid?: { origin: Vector; cell: number; columns: number; rows: number };
}

export interface Appearance extends Substance {
    entity: Entity;
    /** The centre of its underside. */
    position: Vector;
    size: Vector;
    heading?: number;
    /** One is heard at a sense's own range. */
    loudness?: number;
}

const APPEARANCE_BYTES = 112;
const OBSTACLE_BYTES = 48;
const SCENERY_BYTES = 64;
const VECTOR_BYTES = 24;

function flagsOf({ isSolid, isOpaque }: Substance, usual: boolean): number {
    return Number(isSolid ?? usual) | (Number(isOpaque ?? usual) << 1);
}

export function writeScenery(scratch: Scratch, { boxes, grid }: Scenery): Pointer {
    const { heap } = scratch;
    const obstacles = scratch.zeros(boxes.length * OBSTACLE_BYTES);
    boxes.forEach((box, i) => {
        const corners = scratch.zeros(2 * VECTOR_BYTES);
        setVector(heap, corners, box.from);
        setVector(heap, corners + VECTOR_BYTES, box.to);
        scratch.setWords(obstacles + i * OBSTACLE_BYTES + 4, flagsOf(box, true), 0, 2, corners);
    });
    const at = scratch.zeros(SCENERY_BYTES);
    scratch.setWords(at, SCENERY_BYTES);
    if (grid) setVector(heap, at + 8, grid.origin);
    heap.view.setFloat64(at + 32, grid?.cell ?? 1, true);
    scratch.setWords(at + 40, grid?.columns ?? 0, grid?.rows ?? 0, 0, obstacles, boxes.length);
    return at;
}

export function writeAppearances(
    scratch: Scratch,
    all: readonly Appearance[],
    bitsOf: (entity: Entity) => bigint,
): Pointer {
    const { heap } = scratch;
    const first = scratch.zeros(all.length * APPEARANCE_BYTES);
    all.forEach((each, i) => {
        const at = first + i * APPEARANCE_BYTES;
        heap.view.setBigUint64(at, bitsOf(each.entity), true);
        setVector(heap, at + 8, each.position);
        setVector(heap, at + 32, each.size);
        heap.view.setFloat64(at + 56, each.heading ?? 0, true);
        heap.view.setFloat64(at + 64, each.loudness ?? 0, true);
        scratch.setWords(at + 72, flagsOf(each, false));
    });
    return first;
}
