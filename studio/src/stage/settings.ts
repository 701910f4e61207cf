// A production's studio.json, which says how it looks and how it is played. docs/studio-stage.md
// describes each field.
import type { Member } from "../protocol";

export const BODIES = ["blob", "person", "beast", "bird", "spark"] as const;
export const PROPS = [
    "block",
    "patch",
    "tree",
    "grove",
    "bush",
    "toadstool",
    "water",
    "ball",
    "heap",
    "cushion",
    "house",
    "ruin",
    "none",
] as const;
export const POSES = ["bow", "lie", "rear", "point", "reach", "wiggle"] as const;
const EARS = ["none", "pointed", "round", "floppy", "horns"] as const;

export type Pose = (typeof POSES)[number];

/** Gives the value back, or throws an Error that names the field at fault. */
type Reader<T> = (value: unknown, field: string) => T;
type Fields<R> = { [K in keyof R]?: R[K] extends Reader<infer T> ? T : never };

function refuse(field: string, wanted: string): never {
    throw new Error(`${field ? `'${field}'` : "it"} must be ${wanted}`);
}

const text: Reader<string> = (value, field) =>
    typeof value === "string" ? value : refuse(field, "text");

const flag: Reader<boolean> = (value, field) =>
    typeof value === "boolean" ? value : refuse(field, "true or false");

const colour: Reader<string> = (value, field) =>
    typeof value === "string" && /^#[\da-f]{6}$/i.test(value)
        ? value
        : refuse(field, 'a colour, such as "#88bb66"');

function number(least: number, most: number): Reader<number> {
    return (value, field) =>
        typeof value === "number" && value >= least && value <= most
            ? value
            : refuse(field, `a number from ${least} to ${most}`);
}

function oneOf<T extends string>(words: readonly T[]): Reader<T> {
    return (value, field) =>
        words.find((word) => word === value) ?? refuse(field, `one of: ${words.join(", ")}`);
}

function list<T>(item: Reader<T>): Reader<T[]> {
    return (value, field) =>
        Array.isArray(value)
            ? value.map((each, index) => item(each, `${field}[${index}]`))
            : refuse(field, "a list");
}

function entries(value: unknown, field: string): [key: string, value: unknown, field: string][] {
    if (typeof value !== "object" || value === null || Array.isArray(value))
        refuse(field, "an object");
    return Object.entries(value).map(([key, each]) => [key, each, field ? `${field}.${key}` : key]);
}

function table<T>(item: Reader<T>): Reader<Map<string, T>> {
    return (value, field) =>
        new Map(entries(value, field).map(([key, each, path]) => [key, item(each, path)]));
}

function record<R extends Record<string, Reader<unknown>>>(readers: R): Reader<Fields<R>> {
    const known = new Map(Object.entries(readers));
    return (value, field) =>
        Object.fromEntries(
            entries(value, field).map(([key, each, path]) => {
                const reader = known.get(key);
                if (reader) return [key, reader(each, path)];
                throw new Error(
                    `there is no '${path}'; use one of: ${[...known.keys()].join(", ")}`,
                );
            }),
        ) as Fields<R>;
}

const look = record({
    shape: oneOf([...BODIES, ...PROPS]),
    ears: oneOf(EARS),
    tail: flag,
    colour,
    size: number(0.05, 1000),
});

const mask = record({
    smile: number(-1, 1),
    eyes: number(0, 1),
    frown: number(-1, 1),
    gape: number(0, 1),
});

/** What is filled in when a command is given. */
export const BLANKS = /\{(to|here|who|beside)(?: (\d+(?:\.\d+)?))?\}/g;

const command: Reader<string> = (value, field) =>
    /[{}]/.test(text(value, field).replace(BLANKS, ""))
        ? refuse(field, "a command with no blank but {to}, {here}, {who} or {beside METRES}")
        : text(value, field);

/** A command, or a wait in seconds. */
const step: Reader<string | number> = (value, field) =>
    typeof value === "string" ? command(value, field) : number(0, 60)(value, field);

const whole = record({
    welcome: text,
    start: number(0, 86400),
    ground: colour,
    pitch: number(6, 85),
    looks: table(look),
    masks: table(mask),
    gestures: table(oneOf(POSES)),
    meters: table(number(0.001, 1e9)),
    part: text,
    go: command,
    moves: table(list(step)),
    sentences: list(text),
    sonar: flag,
    voice: record({ loud: command, stern: command, gentle: command, sharp: command }),
});

export type Settings = ReturnType<typeof whole>;
export type Look = ReturnType<typeof look> & { shape: (typeof BODIES | typeof PROPS)[number] };

/** Throws an Error that says what is wrong. */
export function parseSettings(json: string): Settings {
    return whole(JSON.parse(json), "");
}

function usualShape({ sort, size: [length, , height] }: Member): Look["shape"] {
    if (sort !== "body") return length > 0 && height > 0 ? "block" : "patch";
    if (length === 0) return "spark";
    return height > 1.6 * length ? "person" : "blob";
}

/** What is said of its name overrides what is said of its kind, and that of its ancestors. */
export function lookOf(member: Member, { looks }: Settings): Look {
    return [member.name, ...member.kinds].reduceRight<Look>(
        (look, key) => ({ ...look, ...looks?.get(key) }),
        { shape: usualShape(member) },
    );
}
