package kubelet

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

const second = time.Second

func TestAMountIsTriedAtDoublingAges(t *testing.T) {
	for age, want := range map[time.Duration]time.Duration{0: 0, 1: 1, 3: 4, 20: 32, 64: 64, 65: 128, 129: 250, 251: 372} {
		assert.Equal(t, want*second, mountAt(age*second), age)
	}
}

func TestABackOffEndsAtARetry(t *testing.T) {
	var exit time.Time
	for crashes, want := range map[int]time.Duration{2: 13, 3: 26, 4: 47, 5: 87, 6: 167, 7: 307, 1000: 307} {
		assert.Equal(t, want*second, retryAfter(exit, exit.Add(backOffAfter(crashes))).Sub(exit), crashes)
	}
}

func TestWhenAProbePassesAndFails(t *testing.T) {
	every := func(period time.Duration) ticks { return ticks{period: period * second} }
	for name, test := range map[string]struct {
		prober
		passes, failsThrice time.Duration
	}{
		"in time":           {prober{every(10), 1, 26 * second, never, second, 0}, 30 * second, never},
		"too slow":          {prober{every(10), 1, 31 * second, never, second, 0}, 40 * second, 30 * second},
		"a delay skips":     {prober{every(10), 11 * second, 31 * second, never, second, 0}, 40 * second, never},
		"never answers":     {prober{every(2), 1, never, never, second, 0}, never, 6 * second},
		"hangs":             {prober{every(10), 1, 0, 25 * second, second, 0}, 10 * second, 51 * second},
		"a long timeout":    {prober{every(5), 1, 0, 13 * second, 20 * second, 0}, 5 * second, 75 * second},
		"after extra ticks": {prober{ticks{second, 2 * second, 10 * second}, 6 * second, 0, never, second, 0}, 12 * second, never},
	} {
		assert.Equal(t, test.passes, test.prober.passes(1), name)
		assert.Equal(t, test.failsThrice, test.fails(3), name)
	}
}
