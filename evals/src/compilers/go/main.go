// Command oracle prints, as JSON, where go/types says that the calls or the names in some packages lead.
//
//	oracle [-uses] -root DIR -std DIR [-module PATH -vendor DIR] PACKAGE...
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	var where layout
	flag.StringVar(&where.root, "root", "", "the corpus")
	flag.StringVar(&where.std, "std", "", "the source of the standard library")
	flag.StringVar(&where.module, "module", "", "the path of the module at the root")
	flag.StringVar(&where.vendor, "vendor", "", "the source of the module's dependencies")
	uses := flag.Bool("uses", false, "report every name, and not only calls")
	flag.Parse()

	var answer any
	if *uses {
		answer = listUses(where, flag.Args())
	} else {
		answer = listCalls(where, flag.Args())
	}
	if err := json.NewEncoder(os.Stdout).Encode(answer); err != nil {
		log.Fatal(err)
	}
}
