// Package terminal keeps users' text from acting on a terminal, a table or a
// YAML comment.
package terminal

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"function-gke/internal/gke"
)

// Word returns a name as it is if it is one printable word, and quoted otherwise.
func Word(name string) string {
	quoted := gke.Quote(name)
	if name != "" && quoted == `"`+name+`"` && !strings.Contains(name, " ") {
		return name
	}
	return quoted
}

// Line escapes whatever isn't printable in a message, line breaks included.
func Line(message string) string {
	var line strings.Builder
	for _, r := range message {
		if strconv.IsPrint(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}

// JSON escapes what encoding/json leaves as it is, and a terminal may act on: DEL,
// the C1 controls and the marks of direction. In JSON those can only be in strings.
func JSON(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if r == '\n' || strconv.IsPrint(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}

// Count returns a number and a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
