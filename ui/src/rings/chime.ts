const NOTES_HZ = [784, 988, 1319];
const NOTE_S = 0.18;
const FADE_S = 0.9;
const ROUND_S = 1.4;
const ROUNDS = 3;

let isSounding = false;

/** A browser lets a page sound only once the user has clicked or typed in it. */
export function chime(): void {
  if (isSounding || !navigator.userActivation.hasBeenActive) return;
  isSounding = true;
  const audio = new AudioContext();
  for (let round = 0; round < ROUNDS; round++) {
    NOTES_HZ.forEach((frequency, note) => {
      const start = audio.currentTime + round * ROUND_S + note * NOTE_S;
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + FADE_S);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + FADE_S);
    });
  }
  const end = (): void => {
    isSounding = false;
    void audio.close();
  };
  setTimeout(end, ROUNDS * ROUND_S * 1000);
}
