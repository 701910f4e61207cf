import { EARSHOT, type Game, NOISE_SECONDS } from "./game.js";
import { type Guard, HALF_VIEW, SIGHT } from "./guard.js";
import { ahead, clearance, COLUMNS, DOOR, isWall, JEWEL, type Point, ROWS } from "./map.js";

type Pen = CanvasRenderingContext2D;

const ALERT_COLOURS: Record<string, string> = {
    calm: "#7fb2f0",
    wary: "#f2c14e",
    alarmed: "#f25c54",
};
const JEWEL_COLOUR = "#d98cf2";
const RAYS = 40;
// Browsers lay out very small type badly, so text is drawn this much larger and scaled down.
const TYPE_SCALE = 40;

function disc(pen: Pen, { x, y }: Point, radius: number, colour: string): void {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
}

function caption(pen: Pen, text: string, { x, y }: Point, size: number, colour: string): void {
    pen.save();
    pen.scale(1 / TYPE_SCALE, 1 / TYPE_SCALE);
    pen.font = `600 ${size * TYPE_SCALE}px system-ui, sans-serif`;
    pen.textAlign = "center";
    const half = pen.measureText(text).width / 2;
    const across = Math.min(Math.max(x * TYPE_SCALE, half), COLUMNS * TYPE_SCALE - half);
    [pen.lineWidth, pen.lineJoin, pen.strokeStyle, pen.fillStyle] = [6, "round", "#14161c", colour];
    pen.strokeText(text, across, y * TYPE_SCALE);
    pen.fillText(text, across, y * TYPE_SCALE);
    pen.restore();
}

function drawGuard(pen: Pen, guard: Guard): void {
    const colour = ALERT_COLOURS[guard.alertness] ?? "#ffffff";
    pen.beginPath();
    pen.moveTo(guard.at.x, guard.at.y);
    for (let ray = 0; ray <= RAYS; ray++) {
        const way = guard.heading + HALF_VIEW * ((2 * ray) / RAYS - 1);
        const { x, y } = ahead(guard.at, way, clearance(guard.at, way, SIGHT));
        pen.lineTo(x, y);
    }
    pen.fillStyle = `${colour}30`;
    pen.fill();
    disc(pen, guard.at, 0.34, colour);
    disc(pen, ahead(guard.at, guard.heading, 0.2), 0.1, "#14161c");
}

export function draw(pen: Pen, game: Game): void {
    const tile = pen.canvas.width / COLUMNS;
    pen.setTransform(tile, 0, 0, tile, 0, 0);
    pen.fillStyle = "#1f232d";
    pen.fillRect(0, 0, COLUMNS, ROWS);
    for (const { at, time } of game.noises)
        disc(pen, at, (EARSHOT * (game.cast.now - time)) / NOISE_SECONDS, "#ffffff0c");
    for (const guard of game.guards.values()) drawGuard(pen, guard);
    pen.fillStyle = "#434b5e";
    for (let y = 0; y < ROWS; y++) {
        for (let x = 0; x < COLUMNS; x++) if (isWall({ x, y })) pen.fillRect(x, y, 1, 1);
    }
    pen.fillStyle = "#2f6f4f";
    pen.fillRect(DOOR.x - 0.5, DOOR.y - 0.5, 1, 1);
    disc(pen, game.player, 0.3, "#8ce99a");
    disc(pen, game.hasJewel ? game.player : JEWEL, game.hasJewel ? 0.15 : 0.26, JEWEL_COLOUR);
    for (const [{ name }, { at, line }] of game.guards)
        caption(
            pen,
            line || name,
            { x: at.x, y: at.y - 0.55 },
            line ? 0.46 : 0.32,
            line ? "#ffffff" : "#8b92a3",
        );
    if (!game.outcome) return;
    const verdict = game.outcome === "caught" ? "Caught!" : "You got away with it.";
    caption(pen, `${verdict} Press R.`, { x: COLUMNS / 2, y: ROWS / 2 }, 1.2, "#ffffff");
}
