// A few quiet effects, made with Web Audio. Off until switched on, except where others wait.
import { choose, preference } from "../preferences.js";

let on = preference("sound") ? preference("sound") === "true" : Boolean(document.querySelector("[data-sound-on]"));
let audio;

const EFFECTS = {
  card: () => swish(),
  chip: () => [2600, 3300].forEach((pitch, i) => tone(pitch, i * 0.035, 0.05)),
  player: () => [523, 659, 784].forEach((pitch, i) => tone(pitch, i * 0.09, 0.35)),
  dealer: () => [294, 233].forEach((pitch, i) => tone(pitch, i * 0.13, 0.35)),
  turn: () => [784, 1047].forEach((pitch, i) => tone(pitch, i * 0.12, 0.3)),
  tie: () => [392, 392].forEach((pitch, i) => tone(pitch, i * 0.13, 0.2)),
};

export function play(effect) {
  if (!on) return;
  audio ??= new AudioContext();
  audio.resume();
  EFFECTS[effect]();
}

const control = document.getElementById("sound");
if (control) control.checked = on;
control?.addEventListener("change", () => {
  on = control.checked;
  choose("sound", on);
  play("chip");
});

function tone(frequency, delay, length) {
  const wave = new OscillatorNode(audio, { type: "triangle", frequency });
  fade(wave, wave, delay, length, 0.05);
}

function swish() {
  const buffer = audio.createBuffer(1, audio.sampleRate / 8, audio.sampleRate);
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const band = new BiquadFilterNode(audio, { type: "bandpass", frequency: 2400, Q: 0.7 });
  fade(noise, noise.connect(band), 0, 0.12, 0.12);
}

function fade(source, output, delay, length, volume) {
  const start = audio.currentTime + delay;
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(volume, start + 0.01);
  level.gain.exponentialRampToValueAtTime(0.0001, start + length);
  output.connect(level).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}
