package gcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"google.golang.org/api/googleapi"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

var errPartial = errors.New("partial")

// IsPartial reports whether a page admits that something is missing from it.
func IsPartial(answer map[string]any) bool {
	page := entry(answer)
	warnings := []string{page.text("warning.code")}
	scopes, _ := page["items"].(map[string]any)
	for _, scope := range scopes {
		listed, _ := scope.(map[string]any)
		warnings = append(warnings, entry(listed).text("warning.code"))
	}
	return page.has("unreachables") || page.has("unreachable") ||
		slices.ContainsFunc(warnings, func(code string) bool { return code != "" && code != "NO_RESULTS_ON_PAGE" })
}

// explain names a failure's cause and remedy, in words of our own. A server's might
// repeat the token, and would change the condition with every try.
func (l *listing) explain(c call, err error) error {
	refusal, isRefusal := errors.AsType[*googleapi.Error](err)
	_, isUnreachable := errors.AsType[*url.Error](err)
	var cause string
	switch {
	case err == nil, isRefusal && isDisabledIn(l.project, refusal):
		return nil
	case isRefusal:
		cause = explainRefusal(refusal)
	case errors.Is(err, errPartial):
		cause = "gave a partial answer, as GCP can't reach all of its data; wait until it can"
	case errors.Is(err, context.DeadlineExceeded):
		cause = fmt.Sprintf("timed out after %s; if that lasts, check the way to the API", timeout)
	case isUnreachable:
		cause = "couldn't connect; check the way to the API, and any proxy or --gcp-endpoint"
	default:
		cause = "gave an answer that can't be read; check any proxy or --gcp-endpoint"
	}
	return fmt.Errorf("%s (permission %s) in the project %s %s", c.name, c.permission, words.Quote(l.project), cause)
}

func explainRefusal(e *googleapi.Error) string {
	switch {
	case e.Code == http.StatusTooManyRequests || hasReason(e, "rateLimitExceeded", "userRateLimitExceeded", "quotaExceeded", "dailyLimitExceeded", "RATE_LIMIT_EXCEEDED"):
		return "is over its quota; wait, or raise the quota for read requests"
	case hasReason(e, disabled...):
		return "was refused, as its API is disabled in the credential's project; enable it there, or give a user's credential a quota project"
	case e.Code == http.StatusForbidden:
		return "was denied; check the project's ID, and grant that permission there"
	case e.Code == http.StatusUnauthorized:
		return "didn't accept the token; check the credential"
	case e.Code == http.StatusNotFound:
		return "found no such project or resource; check the project's ID"
	}
	return fmt.Sprintf("failed with HTTP %d; if that lasts, check GCP's status", e.Code)
}

var disabled = []string{"accessNotConfigured", "SERVICE_DISABLED"}

// gcloudsProject is the caller's where a user's own credentials name no quota project.
const gcloudsProject = "764086051850"

// isDisabledIn reports whether the API is disabled in the project itself, which then
// has nothing in it. Disabled for the caller's project, it says nothing of this one.
func isDisabledIn(project string, e *googleapi.Error) bool {
	return hasReason(e, disabled...) && !slices.ContainsFunc(detailsOf(e), func(detail entry) bool {
		consumer := strings.TrimPrefix(detail.text("metadata.consumer"), "projects/")
		return consumer == gcloudsProject || gke.IsProjectID(consumer) && consumer != project
	})
}

// hasReason looks in Compute's list of errors, and in the details that the other APIs give.
func hasReason(e *googleapi.Error, reasons ...string) bool {
	return slices.ContainsFunc(e.Errors, func(item googleapi.ErrorItem) bool { return slices.Contains(reasons, item.Reason) }) ||
		slices.ContainsFunc(detailsOf(e), func(detail entry) bool { return slices.Contains(reasons, detail.text("reason")) })
}

func detailsOf(e *googleapi.Error) []entry { return entry{"details": e.Details}.list("details") }
