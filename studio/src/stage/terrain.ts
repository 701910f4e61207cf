// The height of the ground, as the server reckons it.
import type { Grid, Landform, StageSet } from "../protocol";
import { clamp, mix } from "./maths";

export type Terrain = Pick<StageSet, "relief" | "landforms">;

function heightOfLandform(
    { shape, centre, reach, height }: Landform,
    x: number,
    y: number,
): number {
    const across = (x - centre[0]) / reach[0];
    const along = (y - centre[1]) / reach[1];
    if (shape === "plateau") return Math.abs(across) <= 1 && Math.abs(along) <= 1 ? height : 0;
    const inside = 1 - across ** 2 - along ** 2;
    if (inside < 0) return 0;
    return shape === "hill" ? height * inside ** 2 : height;
}

function heightOfRelief({ origin, cell, columns, values }: Grid, x: number, y: number): number {
    const rows = values.length / columns;
    const across = clamp((x - origin[0]) / cell - 0.5, 0, columns - 1);
    const along = clamp((y - origin[1]) / cell - 0.5, 0, rows - 1);
    const inRow = (row: number): number =>
        mix(
            values[row * columns + Math.floor(across)] ?? 0,
            values[row * columns + Math.ceil(across)] ?? 0,
            across % 1,
        );
    return mix(inRow(Math.floor(along)), inRow(Math.ceil(along)), along % 1);
}

export function heightAt({ relief, landforms }: Terrain, x: number, y: number): number {
    let height = relief ? heightOfRelief(relief, x, y) : 0;
    for (const landform of landforms) height += heightOfLandform(landform, x, y);
    return height;
}
