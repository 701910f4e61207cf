// The vault: its walls, what can be seen between them, and the ways round them.
export interface Point {
    x: number;
    y: number;
}

const PLAN = [
    "##############################",
    "#........#..........#........#",
    "#.##..##.#..##..##..#..####..#",
    "#.##..##....##..##.....#J.#..#",
    "#......................#..#..#",
    "#........#..........#........#",
    "###..#####..######..####..####",
    "#............................#",
    "#..##...##....##....##...##..#",
    "#............................#",
    "####..####..######..#####..###",
    "#........#..........#........#",
    "#..#..#.....##..##......##...#",
    "#..#..#.....##..##......##...#",
    "#D.......#..........#........#",
    "##############################",
];

export const COLUMNS = 30;
export const ROWS = PLAN.length;
const SIGHT_STEP = 0.1;

function centreOf({ x, y }: Point): Point {
    return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 };
}

function find(mark: string): Point {
    const y = PLAN.findIndex((row) => row.includes(mark));
    return centreOf({ x: PLAN[y]?.indexOf(mark) ?? 0, y });
}

export const DOOR = find("D");
export const JEWEL = find("J");

export function isWall({ x, y }: Point): boolean {
    return (PLAN[Math.floor(y)]?.[Math.floor(x)] ?? "#") === "#";
}

export function distance(one: Point, other: Point): number {
    return Math.hypot(other.x - one.x, other.y - one.y);
}

export function bearing(from: Point, to: Point): number {
    return Math.atan2(to.y - from.y, to.x - from.x);
}

export function ahead({ x, y }: Point, heading: number, by: number): Point {
    return { x: x + Math.cos(heading) * by, y: y + Math.sin(heading) * by };
}

/** How far it is to a wall, up to `most`. */
export function clearance(from: Point, heading: number, most: number): number {
    let gone = 0;
    while (gone < most && !isWall(ahead(from, heading, gone))) gone += SIGHT_STEP;
    return Math.min(gone, most);
}

export function isInView(from: Point, to: Point): boolean {
    return clearance(from, bearing(from, to), distance(from, to)) === distance(from, to);
}

/** The points to pass through, or null if there is no way. */
export function route(from: Point, to: Point): Point[] | null {
    const keyOf = ({ x, y }: Point): number => Math.floor(y) * COLUMNS + Math.floor(x);
    const onward = new Map<number, Point>([[keyOf(to), to]]);
    const frontier = isWall(to) ? [] : [centreOf(to)];
    for (const tile of frontier) {
        for (const [dx, dy] of [
            [1, 0],
            [-1, 0],
            [0, 1],
            [0, -1],
        ] as const) {
            const next = { x: tile.x + dx, y: tile.y + dy };
            if (isWall(next) || onward.has(keyOf(next))) continue;
            onward.set(keyOf(next), keyOf(tile) === keyOf(to) ? to : tile);
            frontier.push(next);
        }
    }
    const points: Point[] = [];
    for (let at = onward.get(keyOf(from)); at; at = onward.get(keyOf(at))) {
        points.push(at);
        if (at === to) return points;
    }
    return null;
}
