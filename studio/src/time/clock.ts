// Game time, as it is written and read on the page.
import type { Seconds } from "../protocol";

/** The engine's unit of "next". */
export const BEAT: Seconds = 0.1;
/** The engine tells no two times apart that are closer than this. */
export const INSTANT: Seconds = 1e-6;

const UNITS: Record<string, Seconds> = { ms: 0.001, s: 1, m: 60, h: 3600 };

/** Such as `1:04.5`. It rounds down, as a clock does. */
export function clockText(time: Seconds, decimals = 1): string {
    const scale = 10 ** decimals;
    const parts = Math.floor((Math.max(0, time) + INSTANT / 2) * scale);
    const whole = Math.floor(parts / scale);
    const pad = (number: number, width = 2): string => String(number).padStart(width, "0");
    const minutes = Math.floor(whole / 60);
    const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
    return `${head}:${pad(whole % 60)}${decimals > 0 ? `.${pad(parts % scale, decimals)}` : ""}`;
}

/** Such as `2.5s` or `3m 20s`. */
export function lengthText(length: Seconds): string {
    if (length < 59.95) return `${Math.max(0, length).toFixed(1)}s`;
    const whole = Math.round(length);
    if (whole < 3600) return `${Math.floor(whole / 60)}m ${whole % 60}s`;
    return `${Math.floor(whole / 3600)}h ${Math.floor(whole / 60) % 60}m`;
}

/** Reads `90`, `1:30.0` or `1m 30s`. Null for anything else. */
export function parseTime(text: string): Seconds | null {
    const bare = text.trim().toLowerCase();
    if (/^(\d+:){0,2}(\d+\.?\d*|\.\d+)$/.test(bare))
        return bare.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
    let time = 0;
    const rest = bare.replace(
        /(\d+(?:\.\d+)?) *(ms|s|m|h) */g,
        (_, count: string, unit: string) => {
            time += Number(count) * (UNITS[unit] ?? 0);
            return "";
        },
    );
    return bare !== "" && rest === "" ? time : null;
}

/** The nearest beat after a time or, for -1, before it. */
export function nextBeat(time: Seconds, direction: 1 | -1): Seconds {
    const beats = Math.floor((time * direction + INSTANT / 2) / BEAT) + 1;
    return Number((beats * direction * BEAT).toFixed(6));
}
