// Package outbound is the one door through which the server reaches an address that came from a
// request. It judges the address that is dialled, so neither DNS nor a redirect gets around it.
package outbound

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// ErrRefused reports an address that may not be reached.
var ErrRefused = errors.New("address refused")

// metadata are the clouds' credential services that lie outside the link-local ranges.
var metadata = []netip.Addr{
	netip.MustParseAddr("100.100.100.200"), netip.MustParseAddr("168.63.129.16"), netip.MustParseAddr("192.0.0.192"),
	netip.MustParseAddr("fd00:ec2::254"), netip.MustParseAddr("fd00:ec2::23"), netip.MustParseAddr("fd20:ce::254"),
}

var nat64 = netip.MustParsePrefix("64:ff9b::/96")

var ipv6Internet = netip.MustParsePrefix("2000::/3")

// reserved are the ranges that are neither private nor on the internet: shared, for documentation,
// for benchmarks, or tunnels to an IPv4 address.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("192.0.2.0/24"), netip.MustParsePrefix("192.88.99.0/24"), netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("198.51.100.0/24"), netip.MustParsePrefix("203.0.113.0/24"), netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2001::/23"), netip.MustParsePrefix("2001:db8::/32"), netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("3fff::/20"),
}

// destination returns the IPv4 address that an IPv6 one stands for, if it does.
func destination(addr netip.Addr) netip.Addr {
	if addr = addr.Unmap().WithZone(""); nat64.Contains(addr) {
		return netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	return addr
}

// Check refuses link-local, multicast and metadata addresses. Private ones pass, since an admin's
// own services are the main use.
func Check(addr netip.Addr) error {
	if addr = destination(addr); !addr.IsGlobalUnicast() && !addr.IsLoopback() || slices.Contains(metadata, addr) {
		return fmt.Errorf("%w: %v is link-local or a metadata service", ErrRefused, addr)
	}
	return nil
}

// CheckPublic passes only addresses on the internet. It is for those that no admin named.
func CheckPublic(addr netip.Addr) error {
	if addr = destination(addr); addr.IsLoopback() || addr.IsPrivate() || addr.Is6() && !ipv6Internet.Contains(addr) ||
		slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(addr) }) {
		return fmt.Errorf("%w: %v is not public", ErrRefused, addr)
	}
	return Check(addr)
}

// Transport dials only the addresses that check passes. It uses no proxy, which would do its own dialling.
func Transport(check func(netip.Addr) error) *http.Transport {
	dialer := &net.Dialer{Timeout: 10 * time.Second, Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return check(to.Addr())
	}}
	return &http.Transport{
		DialContext:            dialer.DialContext,
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    10 * time.Second,
		MaxIdleConns:           2048,
		MaxIdleConnsPerHost:    512,
		IdleConnTimeout:        time.Minute,
		MaxResponseHeaderBytes: 256 << 10,
	}
}

// Client is for a URL that an admin named and that is sent a secret, so it follows no redirect.
func Client(timeout time.Duration) *http.Client {
	return &http.Client{
		Transport: Transport(Check), Timeout: timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// ReadAtMost reads up to limit bytes, and reports whether there were more.
func ReadAtMost(r io.Reader, limit int64) (data []byte, cut bool, err error) {
	data, err = io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return data[:limit], true, nil
	}
	return data, false, err
}

// Status returns a status such as "404 Not Found", in the standard's words and not the server's.
func Status(code int) string {
	return strings.TrimSpace(strconv.Itoa(code) + " " + http.StatusText(code))
}

// RetryAfter returns how long a response asks its caller to wait, or 0.
func RetryAfter(h http.Header) time.Duration {
	value := h.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}
