// Words and elements. Text enters the page only as text nodes, never as markup.

const byID = id => document.getElementById(id);
const [SECOND, MINUTE, HOUR, DAY] = [1e3, 6e4, 36e5, 864e5];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function duration(ms) {
  if (ms < 0) return '\u2212' + duration(-ms);
  const parts = [[Math.floor(ms / DAY), 'd'], [Math.floor(ms % DAY / HOUR), 'h'], [Math.floor(ms % HOUR / MINUTE), 'm'], [Math.round(ms % MINUTE) / SECOND, 's']];
  return parts.filter(([n]) => n).map(part => part.join('')).join('') || '0s';
}

const numbers = new Intl.NumberFormat('en');
const counted = (n, noun) => `${numbers.format(n)} ${noun}${n === 1 ? '' : 's'}`;
const naturalOrder = new Intl.Collator('en', {numeric: true}).compare;

// Where the measures say what was served, a pod's state claims no more than Kubernetes knows.
const SERVING_WORD = variants.some(v => v.availability.size) ? 'ready' : 'serving';

const STATE_NAMES = new Map([
  [UNSCHEDULED, 'waiting for a node'], [STARTING, 'not ready'], [SERVING, SERVING_WORD], [FAILING, 'failing'], [LOST, 'on a failed node'],
  [TERMINATING, 'stopping'], [SUCCEEDED, 'succeeded'], [FAILED, 'failed'], [GONE, 'gone'],
]);

function describeStep(step) {
  if (step.state === GONE) return step.status.startsWith('Moved') ? step.status : 'gone';
  const facts = [step.status, step.place, step.restarts && counted(step.restarts, 'restart')];
  return `${STATE_NAMES.get(step.state)} (${facts.filter(Boolean).join(', ')})`;
}

const describeSample = s => s.wanted < 0 ? `${numbers.format(s.serving)} ${SERVING_WORD}` : `${numbers.format(s.serving)} of ${numbers.format(s.wanted)} ${SERVING_WORD}`;

// percentage never rounds a loss away.
const percentage = n => `${n < 100 ? Math.min(99.99, Number(n.toFixed(2))) : 100}%`;
