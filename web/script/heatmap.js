// The whole of a large grid on a canvas. Both layers are painted once, so a frame costs the same
// at any size.

import { byId, clamp } from "./dom.js";
import { placeOf } from "./rooms.js";

/** A longer side is sampled down to this many pixels. */
const MOST_PIXELS = 1000;
const MOST_CORNERS = 2000;

export class HeatMap {
  canvas = byId("heatmap", HTMLCanvasElement);
  #values = document.createElement("canvas");
  #needs = document.createElement("canvas");
  /** In CSS pixels. Kept, since measuring in each frame would force a layout. */
  #size = { width: 1, height: 1 };
  #ink = { route: "", rival: "", halo: "", lit: "" };

  /**
   * Fits the canvas to its box, and paints the layers in the theme's colours.
   * @param {Lesson} lesson
   * @param {Scales} scales
   */
  prepare(lesson, scales) {
    this.#size = { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    this.canvas.width = Math.round(this.#size.width * devicePixelRatio);
    this.canvas.height = Math.round(this.#size.height * devicePixelRatio);
    const [empty, demon, orb, easy, needy] = ["empty", "demon", "orb", "easy", "needy"].map(
      (name) => (this.#colour(name).match(/[\d.]+/g) ?? []).map(Number),
    );
    paintLayer(this.#values, lesson, (room) => {
      const level = scales.value(room);
      return blend(empty, level < 0 ? demon : orb, Math.abs(level));
    });
    paintLayer(this.#needs, lesson, (room) => blend(easy, needy, scales.need(room)));
    this.#ink = {
      route: this.#colour("ink"),
      rival: this.#colour("alarm"),
      halo: this.#colour("card"),
      lit: this.#colour("accent"),
    };
  }

  /** @param {string} name */
  #colour(name) {
    this.canvas.style.color = `var(--${name})`;
    return getComputedStyle(this.canvas).color;
  }

  /**
   * The room under a pointer, or the nearest one.
   * @param {Lesson} lesson
   * @param {MouseEvent} event
   */
  roomAt({ rows, cols }, event) {
    const box = this.canvas.getBoundingClientRect();
    const row = clamp(Math.floor(((event.clientY - box.top) / box.height) * rows), 0, rows - 1);
    const col = clamp(Math.floor(((event.clientX - box.left) / box.width) * cols), 0, cols - 1);
    return row * cols + col;
  }

  /**
   * @param {Lesson} lesson
   * @param {Scene} scene
   * @param {Crop} crop
   */
  draw(lesson, scene, crop) {
    const { width, height } = this.#size;
    const pen = penOf(this.canvas);
    pen.reset();
    pen.scale(this.canvas.width / width, this.canvas.height / height);
    pen.imageSmoothingEnabled = false;
    pen.lineJoin = "round";
    const [across, down] = [width / lesson.cols, height / lesson.rows];

    pen.drawImage(this.#values, 0, 0, width, height);
    const edge = placeOf(lesson, scene.filledFrom);
    pen.save();
    pen.rect(edge.col * across, edge.row * down, width, down);
    pen.rect(0, (edge.row + 1) * down, width, height);
    pen.clip();
    pen.drawImage(this.#needs, 0, 0, width, height);
    pen.restore();

    /** @type {(room: number) => [number, number]} */
    const centre = (room) => {
      const { row, col } = placeOf(lesson, room);
      return [(col + 0.5) * across, (row + 0.5) * down];
    };
    const frame = new Path2D();
    frame.rect(crop.left * across, crop.top * down, crop.cols * across, crop.rows * down);
    this.#stroke(pen, frame, this.#ink.lit, []);
    if (scene.rival) this.#stroke(pen, pathOf(scene.rival.trail, centre), this.#ink.rival, [6, 4]);
    if (scene.route) this.#stroke(pen, pathOf(scene.route, centre), this.#ink.route, []);
    for (const [room, mark] of scene.marks) {
      if (mark === "exit" || mark === "chosen") continue;
      const dot = new Path2D();
      dot.arc(...centre(room), 5, 0, 2 * Math.PI);
      const isAlarm = mark !== "current" && mark !== "knight";
      this.#stroke(pen, dot, isAlarm ? this.#ink.rival : this.#ink.lit, []);
    }
  }

  /**
   * A line with a halo, which shows on any colour.
   * @param {CanvasRenderingContext2D} pen
   * @param {Path2D} path
   * @param {string} colour
   * @param {number[]} dashes
   */
  #stroke(pen, path, colour, dashes) {
    Object.assign(pen, { strokeStyle: this.#ink.halo, lineWidth: 5 }).setLineDash([]);
    pen.stroke(path);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 }).setLineDash(dashes);
    pen.stroke(path);
  }
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/**
 * @param {Trail} trail
 * @param {(room: number) => [number, number]} centre
 */
function pathOf({ rooms }, centre) {
  const path = new Path2D();
  const stride = Math.ceil(rooms.length / MOST_CORNERS);
  for (let step = 0; step < rooms.length; step += stride) path.lineTo(...centre(rooms[step]));
  path.lineTo(...centre(rooms[rooms.length - 1]));
  return path;
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
function blend(from, to, share) {
  return [0, 1, 2].map((channel) => from[channel] + (to[channel] - from[channel]) * share);
}

/**
 * @param {HTMLCanvasElement} layer
 * @param {Lesson} lesson
 * @param {(room: number) => number[]} colourOf
 */
function paintLayer(layer, { rows, cols }, colourOf) {
  const width = (layer.width = Math.min(cols, MOST_PIXELS));
  const height = (layer.height = Math.min(rows, MOST_PIXELS));
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const room = Math.floor((y * rows) / height) * cols + Math.floor((x * cols) / width);
      image.data.set(colourOf(room), 4 * (y * width + x));
    }
  }
  penOf(layer).putImageData(image, 0, 0);
}
