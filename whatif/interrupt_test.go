package whatif_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/whatif"
)

func TestARunEndsWithItsContextInTheMiddleOfAnInstant(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	steps := 0
	s := &whatif.Scenario{Duration: time.Minute, Actions: []whatif.Step{
		whatif.At(0, whatif.ApplyFiles("testdata/web.yaml")),
		whatif.At(0, whatif.Func("count steps", func(c *kubetick.Cluster) error {
			c.AfterEachStep(func(*kubetick.Step) error {
				if steps++; steps == 3 {
					cancel()
				}
				return nil
			})
			return nil
		})),
	}}
	_, err := s.Run(ctx)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 3, steps)
}

func TestInterruptionsLeaveHistoryAsItIs(t *testing.T) {
	play := func(advance func(c *kubetick.Cluster, to time.Time)) (history []string) {
		c, err := kubetick.New()
		require.NoError(t, err)
		require.NoError(t, c.ApplyFiles("testdata/web.yaml"))
		advance(c, c.Now().Add(time.Minute))
		require.NoError(t, errors.Join(c.SetImage(web, "*=web:v2"), c.FailNodes("node-1")))
		advance(c, c.Now().Add(10*time.Minute))
		for _, record := range c.Journal() {
			history = append(history, record.Time().String()+" "+record.String())
		}
		return history
	}
	interruptions := 0
	assert.Equal(t, play(func(c *kubetick.Cluster, to time.Time) {
		require.NoError(t, c.Clock().AdvanceTo(to))
	}), play(func(c *kubetick.Cluster, to time.Time) {
		for c.Now().Before(to) {
			ctx, cancel := context.WithCancel(t.Context())
			release := access.InterruptWith(ctx, c)
			stop := c.AfterEachStep(func(*kubetick.Step) error {
				cancel()
				return nil
			})
			if err := c.Clock().AdvanceTo(to); err != nil {
				require.ErrorIs(t, err, context.Canceled)
				interruptions++
			}
			stop()
			release()
			cancel()
		}
	}))
	assert.Greater(t, interruptions, 50)
}
