// Prints the hands a second that @mtgoncurve/landlord deals for a decklist, where NODE_PATH has it.
// usage: node landlord.mjs LIST HANDS
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

globalThis.self = globalThis; // where it looks for random numbers

// The package is made for a bundler, which would join its script to its WebAssembly.
const script = createRequire(import.meta.url).resolve('@mtgoncurve/landlord');
const source = readFileSync(script, 'utf8').replace(
    /^import .*/,
    'let wasm; export function attach(exports) { wasm = exports; }',
);
const landlord = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const binary = readFileSync(script.replace(/\.js$/, '_bg.wasm'));
landlord.attach((await WebAssembly.instantiate(binary, { './landlord.js': landlord })).instance.exports);

const [list, hands] = process.argv.slice(2);
function seconds(runs) {
    const before = process.cpuUsage();
    const output = landlord.mtgoncurve_run({
        code: readFileSync(list, 'utf8'),
        runs,
        on_the_play: true,
        mulligan_down_to: 4,
        mulligan_on_lands: [0, 1, 6, 7],
        acceptable_hand_list: [],
    });
    if (!output.card_observations) throw new Error(JSON.stringify(output));
    return process.cpuUsage(before).user / 1e6;
}

seconds(Number(hands)); // loads its cards, and lets the compiler warm up
console.log(hands / Math.min(seconds(Number(hands)), seconds(Number(hands))));
