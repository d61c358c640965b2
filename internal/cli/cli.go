// Package cli has the commands that run the planning code on files: plan and audit.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"function-gke/internal/words"
)

const (
	// exitFound is for a refusal or an overlap, and for what --strict adds to those.
	exitFound = 1
	// exitTrouble is for a command that couldn't do its work.
	exitTrouble = 2
)

// An exitError ends the program with its own code.
type exitError struct {
	code    int
	message string
}

func (e exitError) Error() string { return words.Line(e.message) }
func (e exitError) ExitCode() int { return e.code }

// withExitCode makes any other error trouble.
func withExitCode(err error) error {
	if _, hasCode := errors.AsType[exitError](err); err == nil || hasCode {
		return err
	}
	return exitError{exitTrouble, err.Error()}
}

type streams struct {
	in       io.Reader
	out, err io.Writer
	// warnings counts those that have been written.
	warnings int
}

func standardStreams() *streams {
	return &streams{in: os.Stdin, out: os.Stdout, err: os.Stderr}
}

// say writes one line to standard error.
func (s *streams) say(format string, args ...any) {
	fmt.Fprintln(s.err, words.Line(fmt.Sprintf(format, args...)))
}

// warn says something that fails a strict plan.
func (s *streams) warn(format string, args ...any) {
	s.warnings++
	s.say("warning: "+format, args...)
}

func (s *streams) print(text string) error {
	if _, err := io.WriteString(s.out, text); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}
