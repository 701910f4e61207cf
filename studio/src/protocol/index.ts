// Everything that the server answers. A call is `POST /api/NAME`, with JSON each way. The server
// never speaks first, so a slow or hidden page just asks less often.
import type { EditCalls } from "./edit";
import type { LanguageCalls } from "./language";
import type { MatchCalls } from "./match";
import type { MindCalls } from "./mind";
import type { StageCalls } from "./stage";
import type { TalkCalls } from "./talk";
import type { TimeCalls } from "./time";

export type * from "./basics";
export type * from "./edit";
export type * from "./language";
export type * from "./match";
export type * from "./mind";
export type * from "./stage";
export type * from "./talk";
export type * from "./time";

/** For each name, the request and the reply. */
export interface Calls
    extends EditCalls, LanguageCalls, MatchCalls, MindCalls, StageCalls, TalkCalls, TimeCalls {}

export type CallName = keyof Calls;
export type RequestOf<N extends CallName> = Calls[N][0];
export type ReplyOf<N extends CallName> = Calls[N][1];
