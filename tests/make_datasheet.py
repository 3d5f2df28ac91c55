"""Draws the example datasheet: `python tests/make_datasheet.py OUTPUT.pdf`."""

import sys

import pymupdf

STYLE = """
body { font-family: sans-serif; font-size: 10pt; }
h1 { font-size: 22pt; } h2 { font-size: 13pt; margin-top: 16pt; }
table { width: 100%; border-collapse: collapse; }
td { border-bottom: 0.5pt solid gray; padding: 4pt 40pt 4pt 0; }
"""
PAGES = (
    """
<h1>Lantern LG-200 Gateway</h1>
<p>The LG-200 is an invented product, and this datasheet is an example.</p>
<h2>Overview</h2>
<p>The LG-200 sets a new standard for effortless, future-proof plant monitoring. It collects
readings from up to 500 sensors and forwards them over Ethernet or LTE. All traffic to the
collector is encrypted with TLS 1.3, and both ends are authenticated by X.509 certificates.</p>
<h2>Features</h2>
<ul>
<li>Secure boot verifies the signature of the firmware at every start</li>
<li>User accounts lock after five failed logins</li>
<li>Two redundant power inputs with reverse polarity protection</li>
<li>Stores 30 days of readings while the uplink is down</li>
</ul>
""",
    """
<h2>Specifications</h2>
<table>
<tr><td>Ethernet</td><td>2 x 10/100/1000BASE-T, RJ45</td></tr>
<tr><td>Input voltage</td><td>12 to 48 V DC</td></tr>
<tr><td>Operating temperature</td><td>-40 to 70 °C</td></tr>
<tr><td>Security</td><td>HTTPS, SSHv2, IEEE 802.1X, role-based access control</td></tr>
</table>
<h2>Installation</h2>
<p>Mount the gateway on a DIN rail, with its vents clear. Change the default password before you
connect it to a network.</p>
""",
)

if __name__ == "__main__":
    with pymupdf.open() as pdf:
        for number, html in enumerate(PAGES, 1):
            page = pdf.new_page()
            page.insert_htmlbox(pymupdf.Rect(60, 60, 535, 760), html, css=STYLE)
            page.insert_text((60, 810), f"LG-200 datasheet, page {number}", fontsize=8)
        pdf.subset_fonts()
        pdf.save(sys.argv[1], garbage=4, deflate=True, no_new_id=True)
