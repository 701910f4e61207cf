// The light that a director sets.
import { Color, DirectionalLight, Group, HemisphereLight, Vector3 } from "three";
import type { Frame } from "../../protocol";
import { mix } from "../maths";

const DAYLIGHT = new Color("#fff3dc");
const NIGHT = new Color("#7f9cff");
const TWILIGHT = new Color("#ffb583");
const SUN = new Vector3(-0.45, -0.5, 0.85).normalize();
// Even a blackout leaves enough to follow the action by.
const DIMMEST = 0.2;

function colourOf({ level, name }: Frame["light"]): Color {
    const words = name.toLowerCase().split(/\W+/);
    const named = words.find((word) => Object.hasOwn(Color.NAMES, word));
    if (named) return new Color(named).lerp(DAYLIGHT, 0.25);
    const usual = NIGHT.clone().lerp(DAYLIGHT, level);
    const isLow = words.some((word) => ["dawn", "sunrise", "sunset", "dusk"].includes(word));
    return isLow ? usual.lerp(TWILIGHT, 0.6) : usual;
}

export class Lighting {
    readonly object = new Group();
    private readonly sun = new DirectionalLight();
    private readonly sky = new HemisphereLight("#ffffff", "#9a8f78");

    constructor() {
        this.sky.position.set(0, 0, 1);
        this.sun.castShadow = true;
        this.sun.shadow.mapSize.setScalar(2048);
        this.sun.shadow.radius = 3;
        this.sun.shadow.intensity = 0.8;
        this.object.add(this.sky, this.sun, this.sun.target);
    }

    /** Shadows are cast as far as `reach` from `centre`. */
    show(light: Frame["light"], centre: Vector3, reach: number): void {
        const { sun, sky } = this;
        const strength = mix(DIMMEST, 1, light.level);
        sun.color.copy(colourOf(light));
        sky.color.copy(sun.color).lerp(new Color("#e4efff"), 0.5);
        sun.intensity = 1.75 * strength;
        sky.intensity = 1.65 * strength;

        // Its frame moves in steps, or the edges of shadows would crawl as the camera drifts.
        const half = 2 ** Math.ceil(Math.log2(reach));
        sun.target.position
            .copy(centre)
            .divideScalar(half / 8)
            .round()
            .multiplyScalar(half / 8);
        sun.position.copy(sun.target.position).addScaledVector(SUN, 2 * half);
        const frame = { left: -half, right: half, top: half, bottom: -half, far: 4 * half };
        Object.assign(sun.shadow.camera, frame).updateProjectionMatrix();
        sun.shadow.normalBias = half / 400;
    }
}
