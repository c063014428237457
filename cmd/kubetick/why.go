package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubetick/kubetick/internal/frontend/serve"
)

func whyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "why KIND/NAME",
		Short: "Say what an object of a served cluster waits for, and what led to it",
		Long: `Say what an object of a served cluster waits for, down to the cause, and which
decisions led to it from a user's action. The object may have been deleted.`,
		Example: `  kubetick why deployment/web
  kubetick why pod web-66cb9f8487-892tp -n shop -o json`,
		Args: cobra.RangeArgs(1, 2),
	}
	kubeconfig := kubeconfigFlag(command)
	namespace := command.Flags().StringP("namespace", "n", "", "the object's `namespace` (default that of the current context)")
	output := command.Flags().StringP("output", "o", "text", "the `format`: text or json")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if *output != "text" && *output != "json" {
			return fmt.Errorf("--output %q is neither text nor json", *output)
		}
		explanation, err := serve.Why(command.Context(), kubeconfig(), *namespace, strings.Join(args, "/"))
		if err != nil {
			return err
		}
		if *output == "text" {
			_, err = fmt.Fprintln(command.OutOrStdout(), explanation)
			return err
		}
		encoder := json.NewEncoder(command.OutOrStdout())
		encoder.SetIndent("", "  ")
		return encoder.Encode(explanation)
	}
	return command
}
