// Draws a character's outlook as a map. Each pen is one that `canvasOver` has given.
import type {
    Figure,
    Grid,
    Member,
    Memory,
    Name,
    Obstacle,
    Outlook,
    Point,
    Vec,
} from "../../protocol";
import { ahead, clamp, DEGREE, distance, overlap } from "../maths";

type Pen = CanvasRenderingContext2D;

export const INKS = {
    sensed: "#ffd21f",
    remembered: "#3d8bff",
    vanished: "#ff4fa3",
    route: "#ff7a1a",
    shunned: "#e5342a",
    sought: "#10c9a0",
    hidden: "#4b3fd0",
};

/** The width of a fine line, in metres. */
function hair(pen: Pen): number {
    return Math.max(pen.canvas.width, pen.canvas.height) / 330 / pen.getTransform().a;
}

function stroke(pen: Pen, ink: string, { isDashed = false, weight = 1 } = {}): void {
    pen.strokeStyle = ink;
    pen.lineWidth = hair(pen) * weight;
    pen.lineJoin = "round";
    pen.setLineDash(isDashed ? [hair(pen) * 2.5, hair(pen) * 2] : []);
    pen.stroke();
}

function fill(pen: Pen, ink: string, opacity = 1): void {
    pen.fillStyle = ink;
    pen.globalAlpha = opacity;
    pen.fill();
    pen.globalAlpha = 1;
}

function trace(pen: Pen, points: (Point | Vec)[]): void {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
}

function circle(pen: Pen, [x, y]: Vec, radius: number): void {
    pen.beginPath();
    pen.arc(x, y, Math.max(radius, hair(pen) * 3), 0, 2 * Math.PI);
}

/** `ink` gives the colour and the opacity of a cell. */
function paintGrid(pen: Pen, grid: Grid, ink: (value: number) => [string, number]): void {
    const { origin, cell, columns, values } = grid;
    // One pixel to a cell and then stretched, since cells drawn one by one leave seams.
    const cells = new OffscreenCanvas(columns, values.length / columns).getContext("2d");
    if (!cells) return;
    values.forEach((value, at) => {
        if (value === 0) return;
        [cells.fillStyle, cells.globalAlpha] = ink(value);
        cells.fillRect(at % columns, Math.floor(at / columns), 1, 1);
    });
    pen.drawImage(cells.canvas, ...origin, columns * cell, cells.canvas.height * cell);
}

function inkOf({ vanished, senses }: Memory): string {
    return vanished ? INKS.vanished : senses.length > 0 ? INKS.sensed : INKS.remembered;
}

function paintOutlook(pen: Pen, outlook: Outlook, me: Figure | undefined): void {
    const { field, hidden, senses, path, memories } = outlook;
    if (hidden) paintGrid(pen, hidden.grid, () => [INKS.hidden, 0.4]);
    if (field) {
        const most = Math.max(...field.values.map(Math.abs));
        paintGrid(pen, field, (cost) => [
            cost > 0 ? INKS.shunned : INKS.sought,
            0.65 * Math.sqrt(Math.abs(cost) / most),
        ]);
    }
    if (me) {
        for (const { range, angle } of senses) {
            const [half, heading] = [(Math.min(angle, 360) / 2) * DEGREE, me.heading * DEGREE];
            trace(pen, angle < 360 ? [me.at] : []);
            pen.arc(me.at[0], me.at[1], range, heading - half, heading + half);
            pen.closePath();
            if (angle < 360) fill(pen, INKS.sensed, 0.2);
            stroke(pen, INKS.sensed, { isDashed: angle >= 360, weight: 0.6 });
        }
        trace(pen, [me.at, ...path]);
        stroke(pen, INKS.route, { weight: 1.6 });
    }
    for (const memory of memories) {
        if (memory.at) circle(pen, memory.at, Math.max(memory.size[0], memory.size[1]) / 2 + 0.2);
        else if (me)
            trace(
                pen,
                [1, 3].map((metres) => ahead(me.at, memory.direction, metres)),
            );
        else continue;
        if (memory.at) fill(pen, inkOf(memory), 0.35);
        stroke(pen, inkOf(memory), { isDashed: memory.vanished });
    }
}

export function paintRegions(pen: Pen, figures: Figure[], members: Map<Name, Member>): void {
    for (const { name, at } of figures) {
        const member = members.get(name);
        if (member?.sort !== "region") continue;
        const [width, depth] = member.size;
        pen.beginPath();
        if (member.round) pen.ellipse(at[0], at[1], width / 2, depth / 2, 0, 0, 2 * Math.PI);
        else pen.rect(at[0] - width / 2, at[1] - depth / 2, width, depth);
        stroke(pen, "#ffffff55", { isDashed: true, weight: 0.5 });
    }
}

/** With a line from each memory that is wrong to the truth. */
export function paintOnTheStage(
    pen: Pen,
    outlook: Outlook,
    figures: Figure[],
    who: Name | null,
): void {
    const truth = new Map(figures.map((figure) => [figure.name, figure]));
    paintOutlook(pen, outlook, truth.get(who ?? ""));
    for (const memory of outlook.memories) {
        const really = truth.get(memory.name)?.at;
        if (!memory.at || !really || distance(memory.at, really) < 1) continue;
        trace(pen, [memory.at, really]);
        stroke(pen, inkOf(memory), { isDashed: true, weight: 0.7 });
    }
}

function footprintOf({ shape, corners }: Obstacle): (Point | Vec)[] {
    const [one, other] = corners;
    if (shape !== "box" || !one || !other) return corners;
    return [one, [other[0], one[1]], other, [one[0], other[1]]];
}

/** With nothing on it that the character does not know. */
export function paintItsOwnMap(
    pen: Pen,
    outlook: Outlook,
    me: Figure | undefined,
    obstacles: Obstacle[],
    ink: string,
): void {
    paintOutlook(pen, outlook, me);
    if (outlook.walls) paintGrid(pen, outlook.walls, () => [ink, 0.8]);
    for (const index of outlook.obstacles) {
        const obstacle = obstacles[index];
        trace(pen, obstacle ? footprintOf(obstacle) : []);
        pen.closePath();
        fill(pen, ink, 0.5);
        stroke(pen, ink);
    }
    if (me) {
        const tip = (turn: number, length: number): Point =>
            ahead(me.at, me.heading + turn, hair(pen) * length);
        trace(pen, [tip(0, 9), tip(135, 7), tip(-135, 7)]);
        fill(pen, ink);
    }
    const toPixels = pen.getTransform();
    const size = pen.canvas.width / 24;
    pen.save();
    pen.resetTransform();
    pen.font = `500 ${size}px ${getComputedStyle(document.body).fontFamily}`;
    pen.fillStyle = ink;
    const taken: DOMRect[] = [];
    for (const { name, at, vanished } of outlook.memories) {
        if (!at) continue;
        const text = vanished ? `${name}?` : name;
        const { x, y } = toPixels.transformPoint({ x: at[0], y: at[1] });
        const { width } = pen.measureText(text);
        const box = new DOMRect(
            clamp(x - width / 2, 2, pen.canvas.width - width - 2),
            Math.max(y - size * 1.6, 0),
            width,
            size,
        );
        if (taken.some((other) => overlap(box, other))) continue;
        taken.push(box);
        pen.fillText(text, box.x, box.bottom);
    }
    pen.restore();
}
