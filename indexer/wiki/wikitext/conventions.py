"""The names that Wikipedias give to certain templates and headings, in lower case.

They are not kept apart by language, since wikis borrow templates from one another.
"""


def name_set(text: str) -> frozenset[str]:
    return frozenset(" ".join(name.split()) for name in text.split(","))


SEE_ALSO_HEADINGS = name_set(
    """see also, related pages, related articles, related topics, siehe auch, voir aussi,
    articles connexes, véase también, voci correlate, zie ook, ver também, zobacz też, se även,
    se også, katso myös, související články, kapcsolódó szócikkek, ayrıca bakınız, vide etiam,
    см. также, див. також, 関連項目, 参见, 參見"""
)
APPENDIX_HEADINGS = name_set(
    """references, reference, notes, footnotes, citations, sources, notes and references,
    references and notes, works cited, bibliography, further reading, external links,
    external link, other websites, einzelnachweise, weblinks, weblink, literatur, quellen, belege,
    anmerkungen, fußnoten, nachweise, einzelnachweise und anmerkungen,
    anmerkungen und einzelnachweise, notes et références, références, liens externes,
    bibliographie, referencias, enlaces externos, bibliografía, notas, note, bibliografia,
    collegamenti esterni, altri progetti, externe links, externe link, referenties, bronnen,
    referências, ligações externas, przypisy, linki zewnętrzne, referenser, källor,
    externa länkar, lähteet, aiheesta muualla, externí odkazy, jegyzetek, források, kaynakça,
    примечания, ссылки, литература, примітки, посилання, 脚注, 外部リンク, 参考文献"""
)
DISAMBIGUATION_TEMPLATES = name_set(
    """disambiguation, disambig, dab, disamb, hndis, geodis, numberdis, mathdab, roaddis,
    schooldis, letter-numbercombdisambig, disambiguation cleanup, hndis-cleanup, begriffsklärung,
    homonymie, desambiguación, disambigua, dp, dpintro, desambiguação, ujednoznacznienie,
    förgrening, flertydig, täsmennyssivu, rozcestník, egyért, anlam ayrımı, discretiva,
    неоднозначность, неоднозначність, aimai, 消歧义, 消歧義"""
)
DISAMBIGUATION_QUALIFIERS = (" (disambiguation)", " (Begriffsklärung)")
MAIN_TEMPLATES = name_set(
    """main, main article, main articles, main list, hauptartikel, article détaillé,
    artículo principal, ap, vedi anche, zie hoofdartikel, artigo principal, huvudartikel,
    основная статья"""
)
SEE_ALSO_TEMPLATES = name_set("see also, seealso, see, further, further information, siehe auch")
PORTAL_TEMPLATES = name_set("portal, portal bar, portal-inline, portal inline, portail, portale")
