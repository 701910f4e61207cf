// Unlike fetch, this sends any Host, Origin or path just as it is given.
import http from "node:http";

export interface Sending {
    method?: string;
    headers?: Record<string, string>;
    body?: string | Buffer;
}

export interface Answer {
    status: number;
    headers: http.IncomingHttpHeaders;
    text: string;
}

export function request(origin: string, path: string, sending: Sending): Promise<Answer> {
    const { method, headers, body } = sending;
    return new Promise((answer, fail) => {
        // A connection of its own, since one that had been kept might be about to time out.
        http.request(origin, { path, method, headers, agent: false }, (response) => {
            let text = "";
            response.setEncoding("utf8");
            response.on("data", (more: string) => (text += more));
            response.on("error", fail);
            response.on("end", () => {
                answer({ status: response.statusCode ?? 0, headers: response.headers, text });
            });
        })
            .on("error", fail)
            .end(body);
    });
}
