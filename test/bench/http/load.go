// Prints how many requests a second a server on the loopback address answers.
//
//	load PORT CONNECTIONS SECONDS
//
// Each connection sends its next request once it has the last answer, which must be the greeting.
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strconv"
	"time"
)

const (
	request = "GET / HTTP/1.1\r\nHost: localhost\r\nUser-Agent: load\r\nAccept: */*\r\n\r\n"
	answer  = "HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\n" +
		"Content-Length: 14\r\n\r\nHello, world!\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Makes at least one request, and gives how many.
func askUntil(end time.Time, socket net.Conn) int {
	sent, received := []byte(request), make([]byte, len(answer))
	socket.SetDeadline(end.Add(time.Minute))
	for count := 1; ; count++ {
		must(socket.Write(sent))
		must(io.ReadFull(socket, received))
		if string(received) != answer {
			log.Fatalf("the answer was %q", received)
		}
		if time.Now().After(end) {
			return count
		}
	}
}

func main() {
	sockets := make([]net.Conn, must(strconv.Atoi(os.Args[2])))
	for i := range sockets {
		sockets[i] = must(net.Dial("tcp", "127.0.0.1:"+os.Args[1]))
		askUntil(time.Now(), sockets[i])
	}

	start := time.Now()
	end := start.Add(must(time.ParseDuration(os.Args[3] + "s")))
	counts := make(chan int)
	for _, socket := range sockets {
		go func(socket net.Conn) { counts <- askUntil(end, socket) }(socket)
	}
	total := 0
	for range sockets {
		total += <-counts
	}
	fmt.Printf("%.0f\n", float64(total)/time.Since(start).Seconds())
}
