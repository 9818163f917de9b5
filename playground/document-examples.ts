import type { Values } from './panel.js'

const retrieval = 'https://example.com/docs/v1/index.html'

export const DOCUMENT_EXAMPLES: Readonly<Record<string, Values>> = {
  'HTML with a base': {
    format: 'html',
    retrieval,
    text: `<base href="../v2/">
<link rel="stylesheet" href="/site.css">

<a href="guide.html?a=1&amp;b=2">Guide</a>
<a href="#top">Not the top of this page</a>
<img srcset="cat.png 1x, cat,big.png 2x">

<!-- <a href="not-a-link.html"> -->`,
  },
  'Saved in an archive': {
    format: 'html',
    encapsulating: 'https://news.example/2024/story.html',
    retrieval: 'file:///home/kim/story.mhtml',
    text: '<img src="photo.jpg">\n<a href="../archive/">Older stories</a>',
  },
  'A base that fails': {
    format: 'html',
    retrieval,
    text: '<base href="https://exa mple.com/">\n<a href="guide.html">Guide</a>\n<a href="https://[oops/">Broken</a>',
  },
  CSS: {
    format: 'css',
    retrieval: 'https://cdn.example/css/site.css',
    text: '@import "print.css";\nh1 { background: url(../img/a\\ b.png) }\n/* url(not-a-link.png) */',
  },
  Markdown: {
    format: 'markdown',
    text: 'See [the guide](guide.md#install) or www.example.com.\n\n![Logo][logo], but `[not](a-link.md)`.\n\n[logo]: <img/our logo.png>',
  },
  'Nested xml:base': {
    format: 'xml',
    retrieval: 'https://example.com/feed.atom',
    text: `<feed xmlns="http://www.w3.org/2005/Atom">
  <link href="about"/>
  <entry xml:base="posts/2024/">
    <link href="hello"/>
    <link xml:base="media/" href="talk.mp3"/>
  </entry>
</feed>`,
  },
}
