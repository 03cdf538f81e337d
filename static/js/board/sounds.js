// The table's sounds, made from tones and noise.

const audio = new AudioContext();
// A browser keeps a page silent until it has been touched.
for (const touch of ["pointerup", "keydown"]) addEventListener(touch, () => audio.resume());

function fadeOut(source, through, delay, seconds, loudness) {
  const [volume, start] = [audio.createGain(), audio.currentTime + delay];
  volume.gain.setValueAtTime(loudness, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  through.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function slide(frequency, [from, to = from], delay, seconds) {
  frequency.setValueAtTime(from, audio.currentTime + delay);
  frequency.exponentialRampToValueAtTime(to, audio.currentTime + delay + seconds);
}

function tone(pitches, seconds, delay = 0, loudness = 0.15) {
  const source = audio.createOscillator();
  slide(source.frequency, pitches, delay, seconds);
  fadeOut(source, source, delay, seconds, loudness);
}

function noise(pitches, seconds, loudness) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (const n of samples.keys()) samples[n] = 2 * Math.random() - 1;
  const [source, filter] = [
    new AudioBufferSourceNode(audio, { buffer }),
    new BiquadFilterNode(audio, { type: "bandpass" }),
  ];
  slide(filter.frequency, pitches, 0, seconds);
  fadeOut(source, source.connect(filter), 0, seconds, loudness);
}

function notes(pitches, gap, loudness) {
  for (const [n, pitch] of pitches.entries()) tone([pitch], 0.5, n * gap, loudness);
}

const SOUNDS = {
  turn: () => notes([660, 880], 0.125, 0.15),
  attack: () => noise([700, 3200], 0.22, 0.3),
  miss: () => noise([2400, 500], 0.3, 0.15),
  spell: () => notes([1175, 1568, 1319, 1976], 0.05, 0.05),
  heal: () => notes([523, 659, 784], 0.09, 0.08),
  harm() {
    noise([1400, 250], 0.16, 0.5);
    tone([150, 50], 0.22, 0, 0.4);
  },
};

export function play(sound) {
  audio.resume();
  // Sounds that waited for the first touch would all come at once.
  if (audio.state === "running" || navigator.userActivation?.hasBeenActive) SOUNDS[sound]();
}
