package main

import (
	"cmp"
	"fmt"
	"net/url"
	"os"

	"github.com/spf13/cobra"

	"github.com/kubetick/kubetick/internal/frontend/serve"
)

// kubeconfigFlag adds the flag that names a running server, and returns what reads it.
func kubeconfigFlag(command *cobra.Command) func() string {
	file := command.Flags().String("kubeconfig", "", "the `file` that kubetick serve wrote (default $KUBECONFIG)")
	return func() string { return cmp.Or(*file, os.Getenv("KUBECONFIG")) }
}

// clockCommand returns a command that is sent to a running server under its own name.
func clockCommand(use, short string, positional int, arguments func(args []string) url.Values) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Long: short + ".\nThe last line printed is the simulated time.", Args: cobra.ExactArgs(positional)}
	kubeconfig := kubeconfigFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		answer, err := serve.Send(command.Context(), kubeconfig(), command.Name(), arguments(args))
		if err == nil {
			_, err = fmt.Fprint(command.OutOrStdout(), answer)
		}
		return err
	}
	return command
}

func advanceCommand() *cobra.Command {
	return clockCommand("advance DURATION", "Move a served cluster's clock forward, by 30s or 2d for example", 1,
		func(args []string) url.Values { return url.Values{"by": args} })
}

func pauseCommand() *cobra.Command {
	var loops bool
	command := clockCommand("pause", "Stop a served cluster's clock", 0, func([]string) url.Values {
		if loops {
			return url.Values{"loops": {"true"}}
		}
		return nil
	})
	command.Flags().BoolVar(&loops, "loops", false, "hold the control loops too, so that kubetick step shows one reconcile at a time")
	return command
}

func resumeCommand() *cobra.Command {
	var speed string
	command := clockCommand("resume", "Let a served cluster's clock run", 0, func([]string) url.Values {
		if speed != "" {
			return url.Values{"speed": {speed}}
		}
		return nil
	})
	command.Flags().StringVar(&speed, "speed", "", "the `number` of simulated seconds in each real second (default as before)")
	return command
}

func stepCommand() *cobra.Command {
	return clockCommand("step", "Pause a served cluster, do the next thing that it would do, and say what that was", 0,
		func([]string) url.Values { return nil })
}
