package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/object/duration"
)

// A span is a flag's duration, which may have days.
type span time.Duration

func (s *span) Type() string { return "duration" }

func (s *span) String() string {
	if *s == 0 {
		return ""
	}
	return time.Duration(*s).String()
}

func (s *span) Set(text string) error {
	d, err := duration.Parse(text)
	if d < 0 {
		return errors.New("it must not be negative")
	}
	*s = span(d)
	return err
}

// tighten keeps a command's flags from reading a value as another one.
func tighten(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		switch {
		case strings.HasPrefix(strings.TrimPrefix(flag.Value.Type(), "u"), "int"):
			flag.Value = decimal{flag.Value}
		case flag.Value.Type() == "string" && slices.Contains([]string{"save", "html", "load", "start", "speed"}, flag.Name):
			flag.Value = nonEmpty{flag.Value}
		}
	})
}

// A decimal is an integer flag for which 010 is ten, and not octal.
type decimal struct{ pflag.Value }

func (d decimal) Set(text string) error {
	n, ok := new(big.Int).SetString(text, 10)
	if !ok {
		return errors.New("write a whole number in decimal digits")
	}
	return d.Value.Set(n.String())
}

// A nonEmpty flag refuses "", as from a shell's unset variable, which would pass for no flag at all.
type nonEmpty struct{ pflag.Value }

func (n nonEmpty) Set(text string) error {
	if text == "" {
		return errors.New("it must not be empty")
	}
	return n.Value.Set(text)
}

// checkNames refuses a name that is rather the next flag, or a "-" that cannot stand for a stream.
func checkNames(command *cobra.Command, _ []string) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		names := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			names = list.GetSlice()
		}
		for _, name := range names {
			err = cmp.Or(err, checkName(flag.Name, name))
		}
	})
	return err
}

func checkName(flag, name string) error {
	readsStdin := slices.Contains([]string{"filename", "then", "dump"}, flag)
	isFile := readsStdin || slices.Contains([]string{"save", "html", "load", "kubeconfig"}, flag)
	switch {
	case !strings.HasPrefix(name, "-"), name == "-" && readsStdin:
	case name == "-" && isFile:
		return noStream("--" + flag)
	case isFile:
		return fmt.Errorf("--%s needs a file's name, and %s looks like a flag; for a file of that name, write ./%[2]s", flag, name)
	case strings.HasSuffix(flag, "-image"):
		return fmt.Errorf("--%s needs an image's name, and %s looks like a flag", flag, name)
	}
	return nil
}

func noStream(taker string) error {
	return fmt.Errorf("%s needs a file's name, and does not take - for standard input or output; for a file of that name, write ./-", taker)
}

// recursion is the flag -R.
type recursion bool

func (r *recursion) addTo(flags *pflag.FlagSet) {
	flags.BoolVarP((*bool)(r), "recursive", "R", false, "read the subfolders of each folder too")
}

// of returns paths as they are to be read.
func (r recursion) of(paths ...string) []string {
	paths = slices.Clone(paths)
	for i := 0; r && i < len(paths); i++ {
		paths[i] = manifest.Recursive(paths[i])
	}
	return paths
}
