/** @file The terminal's bell. */

/** @type {AudioContext | undefined} */
let sound;

export function ring() {
  // A browser lets no page make a sound before it has been touched.
  if (!navigator.userActivation?.hasBeenActive) return;
  sound ??= new AudioContext();
  const tone = new OscillatorNode(sound, { frequency: 800, type: "triangle" });
  tone.connect(new GainNode(sound, { gain: 0.15 })).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.12);
}
