// Package stable makes the hashes, random numbers and name suffixes that users
// see. They depend on their inputs alone, never on the version of Go or of
// k8s.io/api, so golden files last.
package stable

import "strconv"

// alphabet is Kubernetes' own for generated names: no vowels, and no digit that looks like one.
const alphabet = "bcdfghjklmnpqrstvwxz2456789"

// Mix returns a random-looking number for a seed and a counter. Drawing from it
// changes no state, so a dry run or a refused write cannot shift later draws.
func Mix(seed, n uint64) uint64 {
	return scramble(scramble(seed+0x9e3779b97f4a7c15) + n*0x9e3779b97f4a7c15)
}

// scramble is the finalizer of SplitMix64.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Fraction maps a number from [Mix] to [0, 1).
func Fraction(random uint64) float64 { return float64(random>>11) / (1 << 53) }

// Text continues a hash with a string, by FNV-1a.
func Text(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 0x100000001b3
	}
	return scramble(hash + uint64(len(text)) + 1)
}

// Name appends five generated characters to a prefix.
func Name(prefix string, random uint64) string {
	var suffix [5]byte
	for i := range suffix {
		suffix[i] = alphabet[random%uint64(len(alphabet))]
		random /= uint64(len(alphabet))
	}
	return prefix + string(suffix[:])
}

// Label spells a hash as Kubernetes spells a template's: a 32-bit number whose
// decimal digits are mapped into the alphabet. It has nine or ten characters.
func Label(hash uint64) string {
	const smallest = 100_000_000
	digits := strconv.AppendUint(nil, smallest+hash%(1<<32-smallest), 10)
	for i, digit := range digits {
		digits[i] = alphabet[int(digit)%len(alphabet)]
	}
	return string(digits)
}
