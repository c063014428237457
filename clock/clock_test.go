package clock_test

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/clock"
)

func Example() {
	c := clock.New()
	c.AfterFunc(time.Hour, func() { fmt.Println("second, at", c.Now().Format(time.Kitchen)) })
	c.AfterFunc(time.Minute, func() { fmt.Println("first, at", c.Now().Format(time.Kitchen)) })
	c.AfterFunc(time.Hour, func() { fmt.Println("third, since it was set later") })
	fmt.Println(c.Advance(24*time.Hour), c.Now().Format(time.DateOnly))
	// Output:
	// first, at 12:01AM
	// second, at 1:00AM
	// third, since it was set later
	// <nil> 2000-01-02
}

func TestTimer(t *testing.T) {
	c := clock.New()
	start, timer := c.Now(), c.NewTimer(time.Minute)
	assert.True(t, timer.Reset(time.Hour))
	c.Sleep(59 * time.Minute)
	assert.Empty(t, timer.C())
	c.Sleep(5 * time.Minute)
	assert.Equal(t, start.Add(time.Hour), <-timer.C())
	assert.False(t, timer.Stop())
	assert.Equal(t, c.Now(), <-c.After(0))

	stopped := c.AfterFunc(time.Second, func() { t.Error("a stopped timer fired") })
	assert.True(t, stopped.Stop())
	c.Sleep(time.Minute)
}

func TestAnUnreadTickerKeepsItsGridAndCostsNothing(t *testing.T) {
	c := clock.New()
	start, ticker := c.Now(), c.NewTicker(7*time.Nanosecond)
	require.NoError(t, c.Advance(7*time.Hour+3))
	assert.Equal(t, start.Add(7), <-ticker.C())
	require.NoError(t, c.Advance(4))
	assert.Equal(t, start.Add(7*time.Hour+7), <-ticker.C())
	ticker.Stop()
	_, pending := c.Next()
	assert.False(t, pending)
}

func TestDrivers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := clock.New()
		start := c.Now()
		var nested error
		c.AfterFunc(time.Second, func() { nested = c.Advance(time.Second) })
		var wg sync.WaitGroup
		for range 20 {
			wg.Go(func() { assert.NoError(t, c.Advance(time.Second)) })
			synctest.Wait()
		}
		wg.Wait()
		require.ErrorIs(t, nested, clock.ErrNested)
		assert.Equal(t, 20*time.Second, c.Since(start))
		require.ErrorIs(t, c.Advance(290*365*24*time.Hour), clock.ErrRange)
	})
}
