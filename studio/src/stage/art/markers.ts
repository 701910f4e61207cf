// What shows who is selected, and where a tool would put something.
import { Group, MeshBasicMaterial } from "three";
import type { Point } from "../../protocol";
import type { Tool } from "../../state/attention";
import { distance } from "../maths";
import { heightAt, type Terrain } from "../terrain";
import { piece } from "./kit";
import type { Player } from "./troupe";

export interface Outline {
    shape: Tool["outline"];
    from: Point;
    to: Point;
}

export class Markers {
    readonly object = new Group();
    private readonly glaze = new MeshBasicMaterial({ transparent: true, opacity: 0.55 });
    private readonly ring = piece(
        this.object,
        "hoop",
        new MeshBasicMaterial({ color: "#fff06a" }),
        [0, 0, 0],
        1,
    );
    private readonly spot = piece(this.object, "hoop", this.glaze, [0, 0, 0], 0.45);
    private readonly block = piece(this.object, "box", this.glaze, [0, 0, 0], 1);

    constructor() {
        this.object.traverse((each) => (each.castShadow = false));
    }

    show(terrain: Terrain, chosen: Player | undefined, outline: Outline | null): void {
        const { ring, spot, block } = this;
        const onGround = (x: number, y: number): [number, number, number] => [
            x,
            y,
            heightAt(terrain, x, y) + 0.05,
        ];
        ring.visible = chosen !== undefined;
        if (chosen) {
            ring.position.set(...onGround(chosen.figure.at[0], chosen.figure.at[1]));
            ring.scale.setScalar(
                Math.max(chosen.member.size[0], chosen.member.size[1], 0.4) * 0.55 + 0.15,
            );
        }
        spot.visible = outline !== null;
        block.visible = outline !== null && outline.shape !== "spot";
        if (!outline) return;
        const { from, to } = outline;
        const [east, north] = [to[0] - from[0], to[1] - from[1]];
        spot.position.set(...onGround(...to));
        block.position.set(...onGround(from[0] + east / 2, from[1] + north / 2));
        block.rotation.z = outline.shape === "wall" ? Math.atan2(north, east) : 0;
        if (outline.shape === "wall") block.scale.set(distance(from, to) / 2 + 0.01, 0.1, 1);
        else block.scale.set(Math.abs(east) / 2 + 0.01, Math.abs(north) / 2 + 0.01, 1);
    }
}
