// What both painted layers share.
import { byId } from "../js/page.js";
import { camera, project } from "./camera.js";
import { heightAt } from "./map.js";

/** The layer's context, cleared, and measured in CSS pixels. */
export function blank(id) {
  const canvas = byId(id);
  const density = Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.round(camera.width * density), Math.round(camera.height * density)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, camera.width, camera.height);
  pen.lineJoin = "round";
  return pen;
}

export function trace(pen, points) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
}

export function polygon(pen, points, fill, stroke) {
  trace(pen, points);
  pen.closePath();
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (stroke) {
    pen.strokeStyle = stroke;
    pen.stroke();
  }
}

export function topOf([x, y], inset = 0) {
  const [near, far, height] = [inset, 1 - inset, heightAt(x, y)];
  return [
    project(x + near, y + near, height),
    project(x + far, y + near, height),
    project(x + far, y + far, height),
    project(x + near, y + far, height),
  ];
}
