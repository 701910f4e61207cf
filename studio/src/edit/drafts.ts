// Unsaved text, kept by the browser so that it outlasts the page and the server.

export interface Draft {
    text: string;
    /** The version of the file that it was made from. */
    basis: string;
}

function isDraft(value: unknown): value is Draft {
    const fields = value as Partial<Draft> | null;
    return typeof fields?.text === "string" && typeof fields.basis === "string";
}

export class Drafts {
    private readonly prefix: string;

    /** Another production may be served at the same address tomorrow. */
    constructor(production: string) {
        this.prefix = `greenroom.draft ${JSON.stringify(production)} `;
    }

    all(): Map<string, Draft> {
        const drafts = new Map<string, Draft>();
        for (const key of Object.keys(localStorage)) {
            if (!key.startsWith(this.prefix)) continue;
            try {
                const draft: unknown = JSON.parse(localStorage.getItem(key) ?? "");
                if (isDraft(draft)) drafts.set(key.slice(this.prefix.length), draft);
            } catch {
                // It is not one of ours.
            }
        }
        return drafts;
    }

    /** With null, forgets it. False if the browser has no room. */
    keep(file: string, draft: Draft | null): boolean {
        try {
            if (draft) localStorage.setItem(this.prefix + file, JSON.stringify(draft));
            else localStorage.removeItem(this.prefix + file);
            return true;
        } catch {
            return false;
        }
    }
}
