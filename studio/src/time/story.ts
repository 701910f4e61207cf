// Pages of the story, and the parts of its rows.
import type { ReplyOf, Row, Search } from "../protocol";
import { INSTANT } from "./clock";

export type Page = ReplyOf<"search">;

export const PAGE_ROWS = 120;
/** As many as `search` will give. */
const MOST_ROWS = 500;

function tiedAtTheTop(rows: Row[]): number {
    return rows.filter((row) => row.time === rows[0]?.time).length;
}

/**
 * What to ask for to get the rows before these. A page may begin part way through an instant, so
 * that instant is asked for again, unless it alone is more than a reply can hold.
 */
export function pageBefore(rows: Row[]): Required<Pick<Search, "until" | "limit">> {
    const first = rows[0]?.time ?? 0;
    const tied = tiedAtTheTop(rows);
    if (tied >= MOST_ROWS) return { until: Math.max(0, first - INSTANT), limit: PAGE_ROWS };
    return { until: first, limit: Math.min(MOST_ROWS, tied + PAGE_ROWS) };
}

/** Puts the reply to `pageBefore` in front. */
export function joined(earlier: Page, rows: Row[]): Page {
    const repeated = earlier.rows.at(-1)?.time === rows[0]?.time ? tiedAtTheTop(rows) : 0;
    const fresh = earlier.rows.slice(0, Math.max(0, earlier.rows.length - repeated));
    return { rows: [...fresh, ...rows], more: earlier.more && fresh.length > 0 };
}

/** The rows of `ahead` that come after `page`, unless some in between are missing. */
export function sequel(page: Page, ahead: Page): Row[] {
    const last = page.rows.at(-1)?.time ?? -1;
    if (ahead.more && (ahead.rows[0]?.time ?? 0) > last) return [];
    return ahead.rows.filter((row) => row.time > last);
}

/** Keys that stay with their rows as the page moves on. */
export function keyed(rows: Row[]): [string, Row][] {
    const seen = new Map<string, number>();
    return rows.map((row) => {
        const key = `${row.time} ${row.who} ${row.text}`;
        const count = seen.get(key) ?? 0;
        seen.set(key, count + 1);
        return [`${count} ${key}`, row];
    });
}

// The emotion, which the story writes with a space for an underscore, and any object of it.
const FEELING = /^(feels )(happy for|fears confirmed|\w+)((?:(?: \w+)? (\w+))? \(.*)$/s;

/** What to ask `why` about. For a feeling, that is the fact in which `std.emotion` keeps its cause. */
export function questionOf({ kind, who, text, about }: Row): string | null {
    const felt = kind === "feeling" ? FEELING.exec(text) : null;
    return about ?? (felt && `cause_of(${felt[2]?.replace(" ", "_")}, ${felt[4] ?? who})`);
}

const GISTS: Partial<Record<Row["kind"], RegExp>> = {
    say: /^(says )(".*")()$/s,
    feeling: FEELING,
    state: /^(enters the state )(.*)()$/s,
};

/** A row's text in three, with what the eye should fall on in the middle. */
export function gist({ kind, text, about }: Row): [string, string, string] {
    const parts = GISTS[kind]?.exec(text);
    if (parts) return [parts[1] ?? "", parts[2] ?? "", parts[3] ?? ""];
    // Past the verb, so that the goal `go` is not found in "goes back to".
    const at = about ? `${text} `.replace(/[(:]/g, " ").indexOf(` ${about} `) + 1 : 0;
    if (!about || at === 0) return [text, "", ""];
    return [text.slice(0, at), about, text.slice(at + about.length)];
}
